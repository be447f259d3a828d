// Builds a bet from the chips without a trip to the server, which does the same without a script.
import { say } from "../announce.js";
import { $, $$, nudge, prefersStillness } from "../dom.js";
import { glide } from "./motion.js";
import { sound } from "./sound.js";

const PLAIN_NUMBER = /^\d{0,5}$/; // the server reads every other spelling

function press(button) {
	const { bet, earlier } = button.form.elements;
	const [now, most] = [Number(bet.value), Number(bet.dataset.most)];
	const trail = earlier.value.split("-").filter(Boolean);
	const untouched = !trail.length && bet.value === bet.dataset.usual && !("typed" in bet.dataset);
	const added = Math.min((untouched ? 0 : now) + Number(button.value), most);
	const next =
		button.value === "undo" ? trail.pop() : ({ clear: 0, max: most }[button.value] ?? added);
	if (button.value !== "undo") trail.push(now);
	if (Number(next) === now) nudge(bet);
	setBet(Number(next) || "", trail.join("-"));
	say(`Bet $${bet.value || 0}`);
	sound("chip");
	const top = $(".next-bet i:last-child");
	const moving = !prefersStillness() && $(".play").dataset.pace !== "instant";
	if (top && moving && button.matches(".chip")) glide(top, { from: button }, 160);
	if (button.disabled) $("#deal").focus();
}

function setBet(text, trail) {
	const { bet, earlier } = $("#bet").form.elements;
	[bet.value, earlier.value] = [text, trail];
	$("[name=chip][value=undo]").disabled = !trail;
	drawStack();
}

/** Puts the bet in the circle as chips, the largest at the bottom. */
function drawStack() {
	let left = PLAIN_NUMBER.test($("#bet").value) ? Number($("#bet").value) : 0;
	const stack = [];
	for (const { value } of $$(".chips .chip").reverse()) {
		for (; left >= value && stack.length < $(".chips").dataset.tallest; left -= value) {
			stack.push(Object.assign(document.createElement("i"), { className: `c${value}` }));
		}
	}
	$(".next-bet .pile").replaceChildren(...stack);
	$(".play .felt").classList.add("betting");
}

/** A bet that was built but not dealt outlives a change of settings or an answered count. */
export function keepBet(oldPage) {
	const old = $("#bet", oldPage);
	if (!old || !$("#bet:enabled") || !$(".betting", oldPage)) return;
	if ("typed" in old.dataset) $("#bet").dataset.typed = "";
	setBet(old.value, old.form.elements.earlier.value);
}

export function watchChips() {
	document.addEventListener("click", (event) => {
		const button = event.target.closest("button[name=chip]");
		if (!button || !PLAIN_NUMBER.test($("#bet").value)) return;
		event.preventDefault();
		press(button);
	});
	document.addEventListener("input", ({ target }) => {
		if (target.id !== "bet") return;
		target.dataset.typed = "";
		drawStack();
	});
}
