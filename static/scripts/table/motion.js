// The ways in which things move on the felt.
import { $, $$ } from "../dom.js";

const EASE = "cubic-bezier(.2, .7, .3, 1)";

export const boxOf = (thing) => thing.getBoundingClientRect?.() ?? thing;

function offset(element, other) {
	const [own, its] = [boxOf(element), boxOf(other)];
	const across = its.left + its.width / 2 - own.left - own.width / 2;
	return `translate(${across}px, ${its.top + its.height / 2 - own.top - own.height / 2}px)`;
}

/** Moves an element `from` another into its place, or out of its place `to` another. */
export function glide(element, { from, to, pose = "" }, duration) {
	const away = { transform: `${offset(element, from ?? to)} ${pose}`, opacity: from ? 1 : 0 };
	const home = { transform: "none", opacity: 1 };
	const timing = { duration, easing: from ? EASE : "ease-in", fill: to ? "forwards" : "none" };
	element.animate(from ? [away, home] : [home, away], timing);
}

export const cardBoxes = () =>
	new Map($$("[data-card]:not([hidden]) .card").map((card) => [placeOf(card), boxOf(card)]));

const placeOf = (card) => card.parentElement.dataset.card;

/** Slides the cards from where they were to where the layout has put them since. */
export function makeRoom(before, duration) {
	for (const card of $$("[data-card]:not([hidden]) .card")) {
		const was = before.get(placeOf(card));
		const slot = card.parentElement;
		if (!was) continue;
		const now = boxOf(card);
		const shift = `translate(${was.left - now.left}px, ${was.top - now.top}px)`;
		const frames = { transform: [`${shift} scale(${was.width / now.width})`, "none"] };
		slot.animate(frames, { duration, easing: EASE });
	}
}

export function halfTurn(card, closing, duration) {
	const frames = { transform: ["none", "translateY(-6%) scale(.02, 1.08)"] };
	const direction = closing ? "normal" : "reverse";
	card.animate(frames, { duration, direction, easing: "ease-in" });
}

export function pop(element, duration) {
	element.animate({ scale: [2.2, 0.94, 1], opacity: [0, 1, 1] }, { duration, easing: "ease-out" });
}

export function shake(element, duration) {
	element.animate({ translate: ["0", "-8px", "7px", "-5px", "3px", "0"] }, duration);
}

/** A piece of scenery over some part of the felt. It is gone when the show ends. */
export function prop(className, over) {
	const [felt, box] = [$(".play .felt"), boxOf(over)];
	const element = felt.appendChild(document.createElement("span"));
	const { left, top } = boxOf(felt);
	element.className = `prop ${className}`;
	element.setAttribute("aria-hidden", "true");
	element.style.left = `${box.left + box.width / 2 - left - felt.clientLeft}px`;
	element.style.top = `${box.top + box.height / 2 - top - felt.clientTop}px`;
	return element;
}

export function sparks(over, count, duration) {
	for (let number = 0; number < count; number++) {
		const reach = 70 + Math.random() * 110;
		const angle = `rotate(${(number / count) * 360}deg)`;
		const frames = { transform: [angle, `${angle} translateX(${reach}px)`], opacity: [1, 1, 0] };
		prop("spark", over).animate(frames, { duration, easing: EASE, fill: "forwards" });
	}
}

/** Cards leave the tray, are riffled in the middle of the felt, and go into the shoe. */
export function riffle(duration) {
	const veil = prop("veil", $(".play .felt"));
	veil.textContent = "Shuffling";
	veil.animate({ opacity: [0, 1, 1, 1, 1, 1, 1, 0] }, { duration, fill: "forwards" });
	for (let number = 0; number < 16; number++) {
		const card = prop("blank", $(".play .felt"));
		const side = number % 2 ? 1 : -1;
		const apart = `translate(${side * 70}%, ${-number}px) rotate(${side * -14}deg)`;
		const squared = `translateY(${-number}px)`;
		const falls = 0.36 + number * 0.02;
		const frames = [
			{ transform: `${offset(card, $(".discards"))} scale(.3)`, opacity: 0 },
			{ transform: squared, opacity: 1, offset: 0.16 },
			{ transform: apart, offset: 0.3 },
			{ transform: apart, offset: falls },
			{ transform: squared, offset: falls + 0.07 },
			{ transform: squared, opacity: 1, offset: 0.84 },
			{ transform: `${offset(card, $(".shoe"))} scale(.3)`, opacity: 0 },
		];
		card.animate(frames, { duration, fill: "forwards" });
	}
}
