// One press, one move. Keys, taps and clicks within a quarter of a second are one press, and so is
// a slower double tap on a move.
import { $, nudge } from "./dom.js";
import { finishShow, showIsOn } from "./table/show.js";

const ONE_PRESS_MS = 250;
const DOUBLE_TAP_MS = 450;
const FINGER_PX = 30;
const PRESSABLE = "a[href], button, summary";

// Kept for the tab, since at localhost a new page arrives between the clicks of a double click.
const sinceLastPress = () => Math.abs(Date.now() - Number(sessionStorage.getItem("pressed")));

// The latest press, if it was a tap or a click that played.
let tap = null;

function notePress() {
	sessionStorage.setItem("pressed", Date.now());
	tap = null;
}

function isRepeat() {
	if (sinceLastPress() < ONE_PRESS_MS) return true;
	notePress();
	return false;
}

function isSecondTap({ detail, x, y }) {
	const near = tap && detail && Math.hypot(x - tap.x, y - tap.y) < FINGER_PX;
	return near && sinceLastPress() < DOUBLE_TAP_MS;
}

function swallow(event) {
	event.preventDefault();
	event.stopImmediatePropagation();
}

function onClick(event) {
	const target = event.target.closest(PRESSABLE);
	if (showIsOn()) {
		if (isRepeat()) return swallow(event);
		// A link plays nothing, so it may go on to where it leads.
		if (!target?.href) swallow(event);
		return finishShow();
	}
	if (target?.name === "chip") return;
	if (target?.matches("[data-quick]")) return notePress();
	if (target) {
		if (isSecondTap(event)) nudge(target);
		if (isSecondTap(event) || isRepeat()) return swallow(event);
		if (event.detail && target.closest(".controls, .moves")) tap = event;
		return;
	}
	if (sinceLastPress() < ONE_PRESS_MS) return event.target.closest("label") && swallow(event);
	// A disabled button lets the press through to its row. Point to what can be pressed instead.
	if (event.target.closest(".controls") && !event.target.closest("input, label")) pointTheWay();
}

function pointTheWay() {
	nudge($(".moves :enabled:not([type=hidden])")?.form ?? $("#deal"));
}

export const keysAreOn = () => localStorage.getItem("casino-keys") !== "off";

/** Otherwise the digits would be dropped, and Enter would deal the old bet. */
function typeIntoTheBet() {
	if (showIsOn()) finishShow();
	$("#bet:enabled")?.focus();
	$("#bet:focus")?.select();
}

function onKey(event) {
	if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
	const typing = event.target.matches("input[type=text]");
	const letter = /^[a-z]$/i.test(event.key);
	const presses = event.key === "Enter" || (event.key === " " && !typing);
	if (event.repeat) return presses && !event.target.matches("body, main") && swallow(event);
	if (/^[\d$]$/.test(event.key) && !typing && keysAreOn()) return typeIntoTheBet();
	if (showIsOn()) {
		if (presses || letter) swallow(event);
		return isRepeat() || finishShow();
	}
	if (presses && event.target.id === "controls") return pointTheWay();
	// In a list, a letter picks a choice.
	if (!letter || !keysAreOn() || event.target.matches("select")) return;
	// One "next card" too many must not land in the answer.
	if (event.key === "c" && $("#answer:focus")?.value === "") return swallow(event);
	// A letter in a field is text, as in "25 dollars". But D straight after a bet's digits deals.
	if (typing && !/\dd$/i.test(`${$("#bet:focus")?.value}${event.key}`)) return;
	if (typing) event.preventDefault();
	const button = $(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
	if (button) delete document.body.dataset.sheet; // so that the move is seen
	if (button?.disabled) return isRepeat() || pointTheWay();
	button?.click();
}

export function watchPresses() {
	addEventListener("click", onClick, true);
	addEventListener("keydown", onKey, true);
	addEventListener("change", ({ target }) => {
		if (target.id !== "keys") return;
		localStorage.setItem("casino-keys", target.checked ? "on" : "off");
		showKeys();
	});
}

export function showKeys() {
	document.body.classList.toggle("keys-on", keysAreOn());
	if ($("#keys")) $("#keys").checked = keysAreOn();
}
