// Full War: two more cues for the show, and flipping that is left to run. Only that page loads this.
import { $, prefersStillness } from "./dom.js";
import { ACTS } from "./table/acts.js";
import { pop, prop, shake, sparks } from "./table/motion.js";
import { showIsOn } from "./table/show.js";
import { sound } from "./table/sound.js";

const LOOK_AT_THE_CARDS_MS = 600;

let running = false;
let stoppedByThisPress = false;
let nextFlip;
let hadEnded = Boolean($(".ending"));

Object.assign(ACTS, {
	async war(_, stage) {
		const felt = $(".play .felt");
		const cry = prop("cry", felt);
		cry.textContent = "War!";
		felt.dataset.moment = "war";
		pop(cry, stage.time(300));
		shake(felt, stage.time(400));
		sound("war");
		await stage.wait(900);
		cry.remove();
	},

	// The last cards stay a moment, before the ending takes their place.
	linger: (_, stage) => stage.wait(900),
});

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
