// Opens the table's panels over it on a narrow screen. Without a script, `:target` does that.
import { $, nudge } from "../dom.js";

const { dataset } = document.body;

function close() {
	const opener = $(`[data-opens][href="#${dataset.sheet}"]`);
	delete dataset.sheet;
	opener?.focus({ preventScroll: true });
}

function onClick(event) {
	const opener = event.target.closest("[data-opens]");
	if (opener) {
		const sheet = $(opener.hash);
		if (getComputedStyle(sheet).position === "fixed") dataset.sheet = sheet.id;
		else nudge(sheet);
		sheet.focus();
	} else if (!dataset.sheet) {
		return;
	} else if (event.target.closest("[data-closes]") || event.target.matches("main")) {
		close();
	} else {
		return;
	}
	event.preventDefault();
}

export function watchSheets() {
	document.addEventListener("click", onClick);
	document.addEventListener("keydown", ({ key }) => key === "Escape" && dataset.sheet && close());
	// A sheet would hide whatever had the focus under it.
	document.addEventListener("focusin", ({ target }) => {
		if (target.closest(".play, .bar")) delete dataset.sheet;
	});
}
