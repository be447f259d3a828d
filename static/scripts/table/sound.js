// Every sound is synthesized. Nothing is made, not even a context, until the player turns it on.
import { $ } from "../dom.js";

// Semitones from the A above middle C, the seconds between notes, and the wave.
const TUNES = {
	win: [[3, 7], 0.09],
	loss: [[-5, -9], 0.13],
	tie: [[-2, -2], 0.12],
	surrender: [[-7], 0.1],
	blackjack: [[3, 7, 10, 15, 19, 22, 27], 0.065],
	"twenty-one": [[3, 7, 10, 15], 0.07],
	bust: [[-9, -10, -11, -17], 0.1, "triangle"],
	"dealer-bust": [[-2, 3, 7, 10], 0.08, "triangle"],
	"dealer-blackjack": [[-2, -6, -9], 0.14],
	"double-won": [[3, 10, 7, 15], 0.1],
	war: [[-14, -14, -14, -9], 0.11, "sawtooth"],
	"war-won": [[-2, 3, 7, 10, 7, 10], 0.1, "triangle"],
	"war-lost": [[-2, -5, -9, -14], 0.12, "triangle"],
	"game-won": [[3, 7, 10, 15, 10, 15, 19, 22], 0.1],
	"game-lost": [[3, -2, -5, -9], 0.16],
	best: [[15, 22, 19, 27, 31], 0.08],
};

let audio;

function envelope(source, at, seconds, volume) {
	const gain = new GainNode(audio, { gain: 0 });
	gain.gain.setValueAtTime(0, at);
	gain.gain.linearRampToValueAtTime(volume, at + 0.004);
	gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
	source.connect(gain).connect(audio.destination);
}

function tone(frequency, delay, seconds, volume, type = "sine") {
	const at = audio.currentTime + delay;
	const oscillator = new OscillatorNode(audio, { frequency, type });
	envelope(oscillator, at, seconds, type === "sawtooth" ? volume / 3 : volume);
	oscillator.start(at);
	oscillator.stop(at + seconds);
}

function rustle(frequency, delay, seconds, volume) {
	const at = audio.currentTime + delay;
	const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
	const samples = buffer.getChannelData(0);
	samples.set(samples.map(() => Math.random() * 2 - 1));
	const noise = new AudioBufferSourceNode(audio, { buffer });
	const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
	envelope(noise.connect(filter), at, seconds, volume);
	noise.start(at);
}

function clink(delay) {
	tone(2400 + Math.random() * 500, delay, 0.05, 0.05);
	rustle(5000, delay, 0.03, 0.15);
}

const NOISES = {
	card: () => rustle(2200, 0, 0.16, 0.25),
	turn: () => rustle(3800, 0, 0.05, 0.2),
	thud: () => tone(90, 0, 0.25, 0.25),
	chip: () => clink(0),
	chips: () => [0.1, 0.16, 0.2].map(clink),
	shuffle: () => Array.from({ length: 26 }, (_, card) => rustle(3000, 0.4 + card / 32, 0.04, 0.2)),
};

export function sound(name) {
	if (!audio || $(".play")?.dataset.sound !== "on") return;
	if (name in NOISES) return NOISES[name]();
	const [notes, gap, wave] = TUNES[name];
	for (const [number, note] of notes.entries()) {
		tone(440 * 2 ** (note / 12), number * gap, 0.45, 0.09, wave);
	}
}

export function watchSound() {
	// Browsers let sound start only during a press.
	const wake = ({ target }) => {
		if (!$("[data-sound=on]") && !target.closest("#sound")) return;
		audio ??= new AudioContext();
		audio.resume();
	};
	addEventListener("click", wake, true);
	addEventListener("keydown", wake, true);
	addEventListener("submit", ({ submitter }) => {
		if (submitter?.id === "sound")
			addEventListener("swapped", () => sound("chips"), { once: true });
	});
}
