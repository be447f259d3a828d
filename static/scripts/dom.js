export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export async function parse(response) {
	return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Tries until the server answers. Sending a form again is safe: it acts on each one only once. */
export async function fetchPage(url, options) {
	for (;;) {
		try {
			const response = await fetch(url, options);
			const page = await parse(response);
			$("#offline").hidden = true;
			// A form that is answered in place, not by a redirect, has no address to come back to.
			return { page, url: options && !response.redirected ? null : response.url };
		} catch {
			$("#offline").hidden = false;
			await pause(1000);
		}
	}
}

export function fieldsOf(form, button) {
	const fields = new URLSearchParams(new FormData(form));
	if (button?.name) fields.set(button.name, button.value);
	return fields;
}

/** Answers a press that can do nothing, so that it is not taken for a lost one. */
export function nudge(element) {
	element?.animate({ filter: ["brightness(2)", "none"] }, 300);
}
