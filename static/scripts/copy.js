// The Copy buttons. Only the pages that have one, or are swapped for one that has, load this.
import { say } from "./announce.js";

document.addEventListener("click", ({ target }) => {
	const source = target.dataset.copies && document.getElementById(target.dataset.copies);
	if (!source) return;
	const text = source.href ?? source.textContent;
	getSelection().selectAllChildren(source);
	// `navigator.clipboard` is missing at a plain HTTP address, such as the one that phones use.
	document.oncopy = (event) => {
		event.clipboardData.setData("text/plain", text);
		event.preventDefault();
	};
	target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
	document.oncopy = null;
	say(target.textContent);
});
