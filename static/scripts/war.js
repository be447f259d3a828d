// This flips by itself at Full War, and plays the ending. Only that page loads this.
import { $, prefersStillness } from "./dom.js";
import { sparks } from "./table/motion.js";
import { showIsOn } from "./table/show.js";
import { sound } from "./table/sound.js";

const LOOK_AT_THE_CARDS_MS = 600;

let running = false;
let stoppedByThisPress = false;
let nextFlip;
let hadEnded = Boolean($(".ending"));

function setRunning(now) {
	running = now && !$("#flip").disabled;
	$("#auto").textContent = running ? "Stop" : "Auto";
	$("#auto").classList.toggle("running", running);
	clearTimeout(nextFlip);
	if (running && !showIsOn()) nextFlip = setTimeout(flip, LOOK_AT_THE_CARDS_MS);
}

const flip = () => $("#flip").form.requestSubmit($("#flip"));

function celebrate() {
	const ending = $(".ending:not([hidden])");
	if (ending && !hadEnded) {
		sound(ending.dataset.tune);
		if ($(".champion") && !prefersStillness()) sparks($(".champion .deck"), 30, 1400);
	}
	hadEnded = Boolean(ending);
}

addEventListener("swapped", () => {
	if (!$("#flip")) return;
	setRunning(running);
	celebrate();
});
// A press during a show never becomes a click, so it is the press itself that stops the flipping.
for (const press of ["pointerdown", "keydown"]) {
	addEventListener(
		press,
		() => {
			stoppedByThisPress = running;
			if (running) setRunning(false);
		},
		true,
	);
}
document.addEventListener("click", ({ target }) => {
	if (target.id === "auto") setRunning(!running && !stoppedByThisPress);
	stoppedByThisPress = false;
});
