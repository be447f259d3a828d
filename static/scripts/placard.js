// Prices the placard's rules as they are chosen. Only that page loads this.
import { announce } from "./announce.js";
import { $, $$, fieldsOf, parse, pause } from "./dom.js";
import { fillIn, replaceFrom } from "./figures.js";
import { present } from "./visit.js";

let latest;

/** Each choice drops the request for the one before, and the server then drops its work. */
async function preview(button) {
	latest?.abort();
	latest = new AbortController();
	const { form } = button;
	const request = { method: "POST", body: fieldsOf(form, button), signal: latest.signal };
	form.classList.add("working");
	for (; button.isConnected && !request.signal.aborted; await pause(1000)) {
		const response = await fetch(form.action, request).catch(() => null);
		const page = response?.status !== 503 && response && (await parse(response).catch(() => null));
		if (!page || request.signal.aborted) continue;
		// A refusal's page has a figure too, but for the saved rules.
		if (!response.ok || response.redirected) return present(page, null);
		for (const radio of $$("[type=radio]", form)) radio.defaultChecked = radio.checked;
		replaceFrom(page, "[data-priced]");
		form.classList.remove("working");
		fillIn();
		return announce($("[data-announce]", form));
	}
}

function watchPreviews() {
	const catchUp = () => $("[data-previews]") && preview($("[data-previews]"));
	document.addEventListener("change", catchUp);
	document.addEventListener("click", (event) => {
		if (!event.target.matches("[data-previews]")) return;
		event.preventDefault();
		catchUp();
	});
	// Back can bring choices with it that are not those that the page was made for.
	addEventListener("pageshow", () => $(":checked:not([checked])") && catchUp());
}

if (document.body.matches(".scripted")) watchPreviews();
