// What each of the server's cues looks like. Times are milliseconds at the Normal pace.
import { $, $$ } from "../dom.js";
import {
	cardBoxes,
	glide,
	halfTurn,
	makeRoom,
	pop,
	prop,
	riffle,
	shake,
	sparks,
} from "./motion.js";
import { sound } from "./sound.js";

const SPARKS = { blackjack: 26, "twenty-one": 18, "double-won": 12, "war-won": 12, "game-won": 26 };
const JOLTS = ["war", "dealer-blackjack"];

const slotOf = ({ card }, root) => $(`[data-card="${card}"]`, root);
const pileOf = ({ pile }) => $(`#pile-${pile} .blank`);

/** Brings part of the show up to date with the finished page. */
function catchUp(selector, { page }) {
	$(selector)?.replaceWith($(selector, page).cloneNode(true));
}

function reveal(elements, stage) {
	for (const element of elements.filter((each) => each.hidden)) {
		element.hidden = false;
		if (element.matches("b")) pop(element, stage.time(300));
	}
}

function setCardsLeft(left) {
	if (left === undefined) return;
	$("#cards-left b").textContent = left;
	$("#in-shoe").setAttribute("width", left);
}

function putDown(within, from, stage) {
	for (const pile of $$(".staked[hidden]", within)) {
		pile.hidden = false;
		glide(pile, { from }, stage.time(260));
	}
	sound("chips");
}

async function turnOver(cue, stage) {
	const slot = slotOf(cue);
	halfTurn(slot.firstChild, true, stage.time(100));
	await stage.wait(90);
	slot.replaceChildren(slotOf(cue, stage.page).firstChild.cloneNode(true));
	halfTurn(slot.firstChild, false, stage.time(100));
	$(".total", slot.closest(".hand")).textContent = cue.total ?? "";
	sound("turn");
	await stage.wait(100);
}

export const ACTS = {
	async clear(cue, stage) {
		for (const [card, box] of stage.leftovers) {
			const ghost = prop("leftover", box);
			ghost.style.setProperty("--card", `${box.height}px`);
			ghost.append(card);
			glide(ghost, { to: pileOf(cue) ?? $(".discards"), pose: "scale(.3)" }, stage.time(220));
		}
		await stage.wait(stage.leftovers.length ? 180 : 0);
		for (const ghost of $$(".leftover")) ghost.remove();
		if (stage.next()?.do !== "shuffle") catchUp("#in-tray", stage);
	},

	async shuffle(cue, stage) {
		if (cue.number !== stage.shuffleShown) {
			const line = $("#line").textContent;
			$("#line").textContent = cue.line;
			riffle(stage.time(1700));
			sound("shuffle");
			await stage.wait(250);
			catchUp("#in-tray", stage);
			await stage.wait(1450);
			$("#line").textContent = line;
		}
		setCardsLeft(cue.left);
		reveal($$("[data-late=shuffle]"), stage);
	},

	/** In a match, the light goes to the spot that the line is about, and its chips go down. */
	async say(cue, stage) {
		const spot = $(`#seat-${cue.spot}`);
		for (const each of $$(".spot")) each.toggleAttribute("data-in-turn", each === spot);
		$("#line").textContent = cue.line;
		if (!spot) return;
		for (const stake of cue.doubles ? $$("[data-doubled]", spot) : [])
			stake.textContent = stake.dataset.doubled;
		if ($(".staked[hidden]", spot)) putDown(spot, $(".face", spot), stage);
		await stage.wait(cue.slow ? 520 : 120);
	},

	async stake(cue, stage) {
		if (cue.amounts) $("#bankroll").textContent = cue.amounts[0];
		putDown(document, $(".chips") ?? $(".controls"), stage);
		await stage.wait(140);
	},

	async deal(cue, stage) {
		const [slot, before] = [slotOf(cue), cardBoxes()];
		const hand = slot.closest(".hands.crowded .hand");
		if (hand) {
			$(".hand[aria-current]")?.removeAttribute("aria-current");
			hand.setAttribute("aria-current", "true");
		}
		slot.hidden = false;
		makeRoom(before, stage.time(200));
		const from = pileOf(cue) ?? $(".shoe");
		glide(slot.firstChild, { from, pose: "rotate(-50deg) scale(.4)" }, stage.time(240));
		setCardsLeft(cue.left);
		sound("card");
		await stage.wait(cue.slow ? 270 : 190);
		// In a run of cards, the next is on its way while this one turns.
		const turned = !cue.face_down && turnOver(cue, stage);
		if (cue.slow || stage.next()?.do !== "deal" || stage.next().slow) await turned;
		await stage.wait(cue.slow ? 140 : 40);
	},

	async turn(cue, stage) {
		await stage.wait(cue.slow ? 270 : 60);
		await turnOver(cue, stage);
		await stage.wait(cue.slow ? 140 : 0);
	},

	async bust(cue, stage) {
		const hand = slotOf(cue).closest(".hand");
		shake($(".cards", hand), stage.time(350));
		reveal($$(".banner, .crowded .result", hand), stage);
		sound("thud");
		await stage.wait(350);
	},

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

	async result({ moment }, stage) {
		$("[data-showing]").dataset.moment = moment;
		$(".hand[aria-current]")?.removeAttribute("aria-current");
		catchUp(".speech", stage);
		reveal($$('[data-late=""]'), stage);
		sparks($(".spot:not(.other) .cards"), SPARKS[moment] ?? 0, stage.time(800));
		if (JOLTS.includes(moment)) shake($(".play .felt"), stage.time(400));
		sound(moment);
		await stage.wait(SPARKS[moment] ? 600 : 220);
	},

	async settle(_, stage) {
		catchUp("#ledge", stage);
		const moving = $$(".doomed, .paid");
		for (const pile of moving) {
			pile.hidden = false;
			glide(pile, { [pile.matches(".paid") ? "from" : "to"]: $(".portrait") }, stage.time(340));
		}
		if (moving.length) sound("chips");
		await stage.wait(moving.length ? 340 : 0);
	},

	async count({ amounts }, stage) {
		$("#bankroll").animate({ scale: [1, 1.2, 1] }, stage.time(350));
		for (const amount of amounts) {
			$("#bankroll").textContent = amount;
			await stage.wait(26);
		}
	},

	async best(_, stage) {
		reveal($$("[data-late=best]"), stage);
		sparks($(".new-best"), 14, stage.time(600));
		sound("best");
		await stage.wait(500);
	},

	linger: (_, stage) => stage.wait(900),
};
