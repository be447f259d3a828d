// A tap changes its cell at once. The form lists the taps, and the server does them again.
import { say } from "./announce.js";
import { $, $$, fieldsOf } from "./dom.js";

$("#card").addEventListener("click", (event) => {
	const cell = event.target.closest("[data-codes]");
	if (!cell) return;
	event.preventDefault();
	const { form, name, value, dataset } = cell;
	const codes = dataset.codes.split(" ");
	const code = codes[(codes.indexOf(cell.textContent) + 1) % codes.length];
	const inTheKey = $$(".legend .mark").find((mark) => mark.textContent === code);
	Object.assign(cell, { textContent: code, className: inTheKey.className });
	const changed = cell.classList.toggle("changed", code !== codes[0]);
	cell.setAttribute("aria-label", `${code} on ${dataset.hand}${changed ? ", changed" : ""}`);
	$("#changed").textContent = $$(".changed").length;
	say(inTheKey.parentElement.lastChild.textContent);

	form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
	// So that a reload, or Back from the score, loses nothing.
	history.replaceState(null, "", `?${fieldsOf(form)}`);
});
