// The sounds of a roll, made on the spot. The TV has them unless told otherwise, and a phone only if asked.

const isScreen = document.body.classList.contains("screen");
const SETTING = isScreen ? "sound-on-screen" : "sound";
// In semitones from middle C.
const TUNES = {
  won: { narrow: [7, 9], plain: [4, 7, 12], big: [0, 4, 7, 12, 16], final: [7, 7, 12, 16, 19, 24] },
  lost: { narrow: [5, 4], plain: [3, -2], big: [3, 0, -3, -9], final: [0, -1, -2, -3, -15] },
  tied: { plain: [2, 2] },
};
let audio;
let isWanted = isScreen;
try {
  isWanted = JSON.parse(localStorage.getItem(SETTING)) ?? isScreen;
} catch { /* Storage is turned off, so the choice lasts as long as the page. */ }

const isOn = () => isWanted && audio?.state === "running";

function label() {
  for (const button of document.querySelectorAll("[data-sound]")) {
    const words = isOn() ? "Sound is on" : "Turn sound on";
    if (button.textContent !== words) button.textContent = words;
  }
}

// A browser stays silent until someone has touched the page, unless it was set up for a kiosk.
function wake() {
  if (!isWanted || !globalThis.AudioContext) return;
  audio ??= Object.assign(new AudioContext(), { onstatechange: label });
  audio.resume();
}

function note(pitch, after, seconds, type, loudness) {
  const at = audio.currentTime + after;
  const wave = new OscillatorNode(audio, { type, frequency: pitch });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(loudness, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(at);
  wave.stop(at + seconds);
}

export function clatter(dice) {
  if (!isOn()) return;
  for (let knock = 0; knock < Math.min(dice + 2, 8); knock++) note(500 + Math.random() * 900, knock * 0.035, 0.04, "triangle", 0.25);
}

export function fanfare(outcome, weight) {
  if (!isOn()) return;
  const tune = TUNES[outcome][weight];
  const voice = getComputedStyle(document.documentElement).getPropertyValue("--voice").trim() || "triangle";
  tune.forEach((step, place) => {
    note(261.6 * 2 ** (step / 12), place * 0.09, place === tune.length - 1 ? 0.7 : 0.2, voice, voice === "square" ? 0.07 : 0.22);
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-sound]")) {
    isWanted = !isOn();
    try {
      localStorage.setItem(SETTING, isWanted);
    } catch { /* As above. */ }
  }
  wake();
  label();
});
if (isScreen) wake();
