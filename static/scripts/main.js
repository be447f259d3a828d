// Every page works without scripts. They add polish, and know no rule.
import { announce } from "./announce.js";
import { $ } from "./dom.js";
import { fillIn } from "./figures.js";
import { showKeys, watchPresses } from "./presses.js";
import { watchChips } from "./table/chips.js";
import { watchSheets } from "./table/sheets.js";
import { watchSound } from "./table/sound.js";
import { present, visit, watchVisits } from "./visit.js";

let nextCard;

function preparePage() {
	showKeys();
	fillIn();
	clearTimeout(nextCard);
	const paced = $("[data-after]");
	if (paced) nextCard = setTimeout(() => visit(paced.href), paced.dataset.after);
}

function enhance() {
	watchSound();
	watchPresses();
	watchSheets();
	watchChips(present);
	watchVisits();
	document.addEventListener("click", ({ target }) => "prints" in target.dataset && print());
	addEventListener("swapped", preparePage);
	document.body.classList.add("scripted");
	preparePage();

	// Without a script the focus stops short of the buttons, where a second Enter would play.
	if ($("#controls[autofocus]")) {
		$("#controls").autofocus = false;
		$("[data-focus]")?.focus({ preventScroll: true });
	}
	announce($(".drill [data-announce]"));
}

// The newest things that the scripts rely on. A browser without them gets plain forms.
const knowsTheButton = "submitter" in (globalThis.SubmitEvent?.prototype ?? {});
if (knowsTheButton && CSS.supports("selector(:has(a))")) enhance();
