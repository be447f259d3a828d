// A tapped card is in its field at once, so that the next tap need not wait for the answer.
import { $, fieldsOf, parse } from "./dom.js";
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
	try {
		const response = await fetch(address);
		const page = await parse(response);
		if (latest === address) present(page, response.url);
	} catch {
		location.assign(address); // the browser says what is wrong, and a reload keeps the cards
	}
});
