// Full War: two more cues for the show, and flipping that is left to run. Only that page loads this.
import { $, $$ } from "./dom.js";
import { ACTS } from "./table/acts.js";
import { boxOf, glide, pop, prop, shake, sparks } from "./table/motion.js";
import { showIsOn } from "./table/show.js";
import { sound } from "./table/sound.js";

const LOOK_AT_THE_CARDS_MS = 600;

let running = false;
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

	async take(_, stage) {
		const pile = $(".spot:not(.other) .blank");
		if (!pile) return;
		await stage.wait($$(".hand .card").length > 2 ? 500 : 0);
		for (const card of $$(".hand .card")) {
			const ghost = prop("blank", card);
			ghost.style.setProperty("--card", `${boxOf(card).height}px`);
			glide(ghost, { to: pile, pose: "scale(.5)" }, stage.time(260));
		}
		sound("card");
		await stage.wait(260);
	},
});

function setRunning(now) {
	running = now && !$("#flip").disabled;
	$("#auto").setAttribute("aria-pressed", running);
	clearTimeout(nextFlip);
	if (running && !showIsOn()) nextFlip = setTimeout(flip, LOOK_AT_THE_CARDS_MS);
}

const flip = () => $("#flip").form.requestSubmit($("#flip"));

function celebrate() {
	const ending = $(".ending:not([hidden])");
	if (ending && !hadEnded) {
		sound(ending.dataset.tune);
		if ($(".champion") && !matchMedia("(prefers-reduced-motion: reduce)").matches)
			sparks($(".champion .deck"), 30, 1400);
	}
	hadEnded = Boolean(ending);
}

addEventListener("swapped", () => {
	if (!$("#flip")) return;
	// The show that has just begun or ended is known as such only once this event is over.
	queueMicrotask(() => setRunning(running));
	celebrate();
});
// A press during a show never becomes a click, so it is the press itself that stops the flipping.
let stoppedByThisPress = false;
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
