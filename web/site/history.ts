// Keeps the playground's address and history entries in step with its figure.
import { toQueryString } from "../runtime/query-string.js";
import type { State } from "../runtime/types.js";

/** Changes to these parameters replace the history entry; any other change pushes a new one. */
const transientParameters = new Set([
  "step",
  "statement",
  "zoom",
  "pan",
  "speed",
  "theme",
  "panels",
]);

/**
 * Browsers allow 100 writes to the history in 10 seconds. A token bucket stays below that: a
 * burst, the reserve and ten seconds of refill are 95 writes.
 */
const burstWriteCount = 15;
const reservedWriteCount = 10;
const writesPerSecond = 7;

/** Key repeats that move a handle count as one edit. */
const keyRepeatWindowMs = 400;

export class HistoryWriter {
  readonly #getState: () => State;
  #storedState: State = {};
  #lastEdit = { names: "", time: 0 };
  /** Whether the current drag or playback has pushed its entry. */
  #hasGestureEntry = false;
  #isSettled = true;
  #isPlaceholderEntry = false;
  #tokenCount = burstWriteCount;
  #refillTime = 0;
  #retryTimer = 0;

  constructor(getState: () => State) {
    this.#getState = getState;
  }

  /** Takes `state` as that of the current entry, and drops any pending write. */
  reset(state: State): void {
    this.#cancelRetry();
    this.#storedState = state;
    this.#lastEdit.names = "";
    this.#hasGestureEntry = this.#isPlaceholderEntry = false;
  }

  /** Makes the next write replace the current entry, which Back should skip. */
  replaceNextEntry(): void {
    this.#isPlaceholderEntry = true;
  }

  /** Writes the state now, or as soon as the rate limit allows. */
  update(isSettled: boolean): void {
    this.#isSettled = isSettled;
    // A drag or playback leaves the burst for the write that ends it.
    this.#writeOrRetry(isSettled ? 0 : burstWriteCount - 2);
  }

  /** Makes a pending write now, from the reserve. */
  flush(): void {
    if (this.#retryTimer) this.#writeOrRetry(-reservedWriteCount);
  }

  #cancelRetry(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
  }

  #writeOrRetry(minTokenCount: number): void {
    const now = performance.now();
    const refill = ((now - this.#refillTime) * writesPerSecond) / 1000;
    this.#tokenCount = Math.min(burstWriteCount, this.#tokenCount + refill);
    this.#refillTime = now;
    this.#cancelRetry();
    const shortage = minTokenCount + 1 - this.#tokenCount;
    if (shortage > 0) {
      const delayMs = Math.ceil((shortage * 1000) / writesPerSecond);
      this.#retryTimer = window.setTimeout(() => this.#writeOrRetry(minTokenCount), delayMs);
      return;
    }
    this.#tokenCount--;
    this.#write(now);
  }

  #write(now: number): void {
    const state = this.#getState();
    const names = Object.keys({ ...this.#storedState, ...state })
      .filter((name) => !transientParameters.has(name) && state[name] !== this.#storedState[name])
      // Only the first edit of a program pushes an entry, and not each keystroke.
      .filter((name) => name !== "code" || !(state.code && this.#storedState.code))
      .join();
    const isRepeatedEdit =
      names === this.#lastEdit.names && now - this.#lastEdit.time < keyRepeatWindowMs;
    const isNavigation = ["lesson", "gallery"].some(
      (name) => state[name] !== this.#storedState[name],
    );
    const isNewEntry = isNavigation || (names !== "" && !isRepeatedEdit && !this.#hasGestureEntry);
    if (names) this.#lastEdit = { names, time: now };
    this.#hasGestureEntry = !this.#isSettled && (this.#hasGestureEntry || isNewEntry);
    const url = `#${toQueryString(state)}`;
    history[isNewEntry && !this.#isPlaceholderEntry ? "pushState" : "replaceState"](null, "", url);
    this.#storedState = state;
    this.#isPlaceholderEntry = false;
  }
}
