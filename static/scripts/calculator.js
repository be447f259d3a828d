// A tapped card is in its field at once, so that the next tap need not wait for the answer.
import { $, fetchPage, fieldsOf } from "./dom.js";
import { present } from "./visit.js";

let latest;

document.addEventListener("click", async (event) => {
	const key = event.target.closest(".keypad button");
	if (!key) return;
	event.preventDefault();
	const address = `?${fieldsOf(key.form, key)}`;
	const field = $("input", key.closest(".keypad"));
	field.value = key.name === "add" ? `${field.value} ${key.value}` : key.value;
	latest = address;
	const { page, url } = await fetchPage(address);
	if (latest === address) present(page, url);
});
