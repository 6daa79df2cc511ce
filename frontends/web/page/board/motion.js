// Plays a move's effects over a board that already shows the new position, so that cutting them
// short is always right.
/** @import {Board} from "./board.js" */
/** @import {Direction, Effect, View} from "../net/types.js" */
import { face } from "./faces.js";

const SLIDE = { duration: 110, easing: "cubic-bezier(.25, .6, .35, 1)" };
const POP_MS = 150;
const STROKE_MS = 130;
const NUDGES = { left: "-4px 0", right: "4px 0", up: "0 -4px", down: "0 4px" };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const motionWanted = () => !reducedMotion.matches;

export class Motion {
  /** @type {Animation[]} */
  #running = [];
  /** @type {Element[]} What stood on the board before it merged. */
  #ghosts = [];
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  settle() {
    for (const animation of this.#running.splice(0)) animation.cancel();
    for (const ghost of this.#ghosts.splice(0)) ghost.remove();
  }

  /**
   * @param {Effect[]} effects
   * @param {View} before
   */
  play(effects, before) {
    if (!motionWanted()) return;
    const slides = effects.filter(({ kind }) => kind === "slide");
    const merged = effects.filter(({ kind }) => kind === "merge").map(({ to }) => to);
    const delay = slides.length ? SLIDE.duration * 0.8 : 0;
    for (const cell of merged) {
      if (!slides.some(({ from }) => from === cell)) this.#ghost(before, cell, cell);
      this.#animate(this.#faceAt(cell), { scale: [0.8, 1.16, 1] }, { duration: POP_MS, delay });
      this.#animate(this.#faceAt(cell), { opacity: [0, 0] }, { duration: delay });
    }
    for (const { from, to } of slides) {
      if (merged.includes(to)) this.#ghost(before, from, to);
      else this.#slide(this.#faceAt(to), from, to, before.columns);
    }
    for (const { kind, to } of effects) if (kind === "appear") this.#appear(to, delay);
  }

  /**
   * Shows that nothing can move that way.
   * @param {Direction} direction
   */
  nudge(direction) {
    if (motionWanted())
      this.#animate(this.#board.element, { translate: ["0", NUDGES[direction], "0"] }, SLIDE);
  }

  /** @param {number} cell */
  #faceAt(cell) {
    return this.#board.cells[cell].querySelector(":scope > :not(.ghost)");
  }

  /**
   * @param {View} before
   * @param {number} from
   * @param {number} to
   */
  #ghost(before, from, to) {
    const ghost = face(before.cells[from]);
    if (!ghost) return;
    ghost.classList.add("ghost");
    this.#board.cells[to].prepend(ghost);
    this.#ghosts.push(ghost);
    this.#slide(ghost, from, to, before.columns)?.addEventListener("finish", () => ghost.remove());
  }

  /**
   * @param {Element | null} element stands on `to`
   * @param {number} from
   * @param {number} to
   * @param {number} columns
   */
  #slide(element, from, to, columns) {
    const steps = [
      (from % columns) - (to % columns),
      Math.floor(from / columns) - Math.floor(to / columns),
    ];
    const start = steps.map((count) => `calc(${count} * (100% + var(--gap)))`).join(" ");
    return this.#animate(element, { translate: [start, "0 0"] }, { ...SLIDE, id: "slide" });
  }

  /**
   * @param {number} cell
   * @param {number} delay
   */
  #appear(cell, delay) {
    const strokes = this.#board.cells[cell].querySelectorAll(".strokes path");
    const duration = (2 * STROKE_MS) / (strokes.length || 1);
    strokes.forEach((stroke, i) =>
      this.#animate(stroke, { strokeDashoffset: [1.05, 0] }, { duration, delay: i * duration }));
    if (!strokes.length)
      this.#animate(this.#faceAt(cell), { scale: [0, 1] }, { duration: POP_MS, delay });
  }

  /**
   * @param {Element | null} element
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(element, keyframes, timing) {
    const animation = element?.animate(keyframes, { easing: "ease-out", fill: "backwards", ...timing });
    if (animation) this.#running.push(animation);
    return animation;
  }
}
