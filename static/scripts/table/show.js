// Acts a move out. A copy of the server's page is wound back to how the table stood, and its cues
// bring it forward. Then the page itself takes over, so a show can be cut off at any moment.
import { $, $$, pause, prefersStillness } from "../dom.js";
import { ACTS } from "./acts.js";
import { boxOf, cardBoxes, makeRoom } from "./motion.js";
import { sound } from "./sound.js";

const TEMPOS = { relaxed: 1.6, normal: 1 };
const NEVER = new Promise(() => {});

let running = null;

export const showIsOn = () => running !== null;

export function finishShow() {
	const show = running;
	running = null;
	// Whatever is cut, the result is still heard.
	const result = show.cues.find((cue) => cue.do === "result");
	if (result) sound(result.moment);
	show.settle();
}

export async function startShow(page, swapIn, settle) {
	const cues = JSON.parse($("[data-cues]", page).dataset.cues);
	const tempo = prefersStillness() ? 0 : TEMPOS[$(".play", page).dataset.pace];
	const show = { cues, settle };
	running = show;
	if (!tempo || !cues.length || $(".felt [role=alert]", page)) {
		if (cues.length) sound(cues.some((cue) => cue.do === "shuffle") ? "shuffle" : "card");
		return finishShow();
	}
	const stage = {
		page,
		next: () => cues[0],
		time: (ms) => ms * tempo,
		wait: (ms) => pause(ms * tempo).then(() => running === show || NEVER),
		shuffleShown: Number($(".shoe")?.dataset.shuffle),
		leftovers: $$(".play .card").map((card) => [card, boxOf(card)]),
	};
	const before = cues.some((cue) => cue.do === "clear") ? new Map() : cardBoxes();
	swapIn(woundBack(page, cues));
	$("main").focus({ preventScroll: true });
	makeRoom(before, stage.time(260));
	while (cues.length) {
		const cue = cues.shift();
		await ACTS[cue.do](cue, stage);
		if (running !== show) return;
	}
	finishShow();
}

function woundBack(page, cues) {
	const copy = page.cloneNode(true);
	const asItWas = (selector) => $(selector, copy).replaceWith($(selector).cloneNode(true));
	for (const { id } of $$("[data-held]", copy)) if ($(`#${id}`)) asItWas(`#${id}`);
	for (const alert of $$("[role=alert]", copy)) alert.removeAttribute("role"); // heard already
	const lagging = ["#bankroll", "#cards-left", "#in-tray", "#in-shoe", "#line"];
	for (const part of lagging) if ($(part) && $(part, copy)) asItWas(part);
	const sameRound = !cues.some((cue) => cue.do === "clear");
	for (const late of $$("[data-late], .paid, .staked", copy))
		late.hidden = !standsAlready(late, sameRound);
	for (const pile of $$(".swept", copy)) pile.classList.replace("swept", "doomed");
	for (const total of $$("[data-before]", copy)) total.textContent = total.dataset.before;
	for (const cue of cues.filter((each) => each.do === "deal" || each.do === "turn")) {
		const slot = $(`[data-card="${cue.card}"]`, copy);
		slot.hidden ||= cue.do === "deal";
		slot.firstChild.setAttribute("class", "card back");
		slot.firstChild.setAttribute("aria-label", "Face-down card");
		setFace($("use", slot), "back");
	}
	// The light stays on the hand that was being played, until the cards move on.
	const lit = $(".hand[aria-current]")?.getAttribute("aria-label");
	for (const hand of $$(".hands .hand", copy)) {
		hand.removeAttribute("aria-current");
		if (hand.getAttribute("aria-label") === lit) hand.setAttribute("aria-current", "true");
	}
	setFace($(".portrait use", copy), "calm");
	Object.assign($("[data-cues]", copy).dataset, { showing: "", moment: "" });
	return copy;
}

/** Whether this was on the felt before the move, as a bet that was built or an earlier bust is. */
function standsAlready(late, sameRound) {
	if (late.matches(".staked")) return Boolean($(".betting"));
	if (late.matches(".shuffled")) return late.textContent === $(".shuffled")?.textContent;
	const { key } = late.dataset;
	return sameRound && Boolean(key && $(`[data-key="${CSS.escape(key)}"]`));
}

function setFace(use, face) {
	use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${face}`));
}
