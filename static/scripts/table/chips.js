// Chips and typing are sent to the server, which keeps the bet. Only that is taken from its answer.
import { say } from "../announce.js";
import { $, fetchPage, fieldsOf, nudge, prefersStillness } from "../dom.js";
import { glide } from "./motion.js";
import { sound } from "./sound.js";

let presses = Promise.resolve();

/** Resolves once every chip that was pressed is in the bet. */
export const chipsAreIn = () => presses;

function inTurn(step) {
	presses = presses.then(step).catch(reportError);
}

/** Resolves to the server's page, or to nothing if the bet has been typed over in the meantime. */
async function send(form, button) {
	const body = fieldsOf(form, button);
	const { page } = await fetchPage(form.action, { method: "POST", body, keepalive: true });
	return form.isConnected && form.elements.bet.value === body.get("bet") && page;
}

async function press(button, present) {
	const page = await send(button.form, button);
	if (!page) return nudge($("#bet"));
	if (!$(".betting", page) || $("#bet-error, .felt [role=alert]", page))
		return present(page, null, true);
	if ($("#bet", page).value === $("#bet").value) nudge($("#bet"));
	withdrawRefusal();
	copyBet(page);
	say(`Bet $${$("#bet").value || 0}`);
	sound("chip");
	const top = $(".next-bet i:last-child");
	const moving = !prefersStillness() && $(".play").dataset.pace !== "instant";
	if (top && moving && button.matches(".chip")) glide(top, { from: button }, 160);
	if (button.disabled) $("#deal").focus();
}

function copyBet(page) {
	for (const field of ["#bet", "[name=earlier]"]) $(field).value = $(field, page).value;
	$("[value=undo]").disabled = $("[value=undo]", page).disabled;
	copyStack(page);
}

function copyStack(page) {
	for (const part of [".next-bet", "#outlay"]) $(part).replaceWith($(part, page).cloneNode(true));
	$(".play .felt").classList.add("betting");
}

function withdrawRefusal() {
	$("#bet-error")?.remove();
	for (const mark of ["aria-invalid", "aria-describedby"]) $("#bet").removeAttribute(mark);
}

function onTyping({ value, form }) {
	withdrawRefusal();
	// A bet with a past is the player's own, so chips add to it and do not replace it.
	form.elements.earlier.value ||= $("#bet").defaultValue;
	$(".play .felt").classList.add("betting");
	inTurn(async () => {
		const isLatest = form.elements.bet.value === value;
		const page = isLatest && (await send(form, { name: "chip", value: "typed" }));
		if (page && $(".next-bet", page)) copyStack(page);
	});
}

/** What was typed while another form's page was on its way is not on that page. */
export function keepBet(oldPage) {
	if ($("#bet:enabled") && $("#bet", oldPage) && $(".betting", oldPage)) copyBet(oldPage);
}

/** `present` shows a whole page, for an answer that is a refusal. */
export function watchChips(present) {
	document.addEventListener("click", (event) => {
		const button = event.target.closest("button[name=chip]");
		if (!button) return;
		event.preventDefault();
		// After a tap on a chip, Enter deals. Only someone who came by Tab stays on it.
		if (event.detail) $("#deal").focus({ preventScroll: true });
		inTurn(() => press(button, present));
	});
	document.addEventListener("input", ({ target }) => target.form?.earlier && onTyping(target));
}
