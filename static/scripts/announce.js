// Tells a screen reader what has happened.
import { $, pause } from "./dom.js";

export async function say(words) {
	$("#announcer").textContent = "";
	await pause(30); // so that the same words twice running are still read out twice
	$("#announcer").textContent = words;
}

export function announce(news) {
	if (news) say(news.dataset.announce || news.textContent.trim().replace(/\s+/g, " "));
}
