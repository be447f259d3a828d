// A match: watching for what the others do. Only its pages load this.
import { say } from "./announce.js";
import { $, pause } from "./dom.js";
import { finishShow, showIsOn } from "./table/show.js";
import { sound } from "./table/sound.js";
import { visit } from "./visit.js";

const LOOK_EVERY_MS = 300;

const isBusy = () => document.body.matches(".busy");

async function catchUp() {
	if (showIsOn()) finishShow();
	const typed = $("#name")?.value;
	await visit(location.pathname);
	if (typed && $("#name")) $("#name").value = typed;
}

async function watch() {
	for (;;) {
		await pause(LOOK_EVERY_MS);
		const [address, shown] = [$("[data-watch]")?.dataset.watch, $("#screen").dataset.turn];
		if (!address || isBusy() || document.hidden) continue;
		const latest = await fetch(address).then(
			(response) => response.text(),
			() => null,
		);
		// With no answer, the visit says so and keeps trying.
		if (latest !== shown && shown === $("#screen").dataset.turn && !isBusy()) await catchUp();
	}
}

// A bet that is not placed yet outlives a reload, and whatever else changes at the table.
const thisTurn = () => `${location.pathname} ${$("#bet")?.form.elements.turn.value}`;
const noteBet = () => sessionStorage.setItem("bet", JSON.stringify([thisTurn(), $("#bet").value]));

function restoreBet() {
	const [turn, text] = JSON.parse(sessionStorage.getItem("bet") ?? "[]");
	if (turn === thisTurn()) $("#bet").value = text;
}

restoreBet();
addEventListener("swapped", restoreBet);
document.addEventListener("input", ({ target }) => target.id === "bet" && noteBet());
document.addEventListener("click", ({ target }) => {
	if (!target.matches(".amounts button")) return;
	$("#bet").value = target.value;
	noteBet();
	say(`Bet ${target.value}`);
	sound("chip");
	$("#place").focus({ preventScroll: true });
});
watch();
