// Starts a figure near the viewport, and frees its wasm instance far from it.

interface ProximityTarget {
  readonly isRunning: boolean;
  /** Whether stopping would interrupt the reader or a script. */
  readonly isInUse: boolean;
  isOnScreen: boolean;
  start(): void;
  /** With `keepsImage`, the last frame stays visible. */
  stop(keepsImage: boolean): void;
}

/**
 * The distances at which a figure starts and stops, in sizes of the viewport or a scroll container.
 * A browser may add both margins of an observer to the viewport, which makes these larger.
 */
const nearDistance = 0.25;
const farDistance = 1;

/** The number of far figures that keep running for the scripts that started them. */
const maxIdleFigureCount = 3;
const idleTimeoutMs = 10_000;

/** The running figures that are far away, least recently used first. */
const idleTrackers = new Set<ProximityTracker>();

export class ProximityTracker {
  readonly #host: HTMLElement;
  readonly #figure: ProximityTarget;
  #observers: IntersectionObserver[] = [];
  #isFar = true;
  #idleTimer = 0;

  constructor(host: HTMLElement, figure: ProximityTarget) {
    this.#host = host;
    this.#figure = figure;
  }

  connect(): void {
    const figure = this.#figure;
    const observeIntersection = (
      distance: number,
      onChange: (entry: IntersectionObserverEntry) => void,
    ) => {
      // `rootMargin` alone would leave the figure clipped by any scroll container around it.
      const margin = `${distance * 100}%`;
      const options = { rootMargin: margin, scrollMargin: margin };
      const observer = new IntersectionObserver(
        (entries) => onChange(entries[entries.length - 1]),
        options,
      );
      observer.observe(this.#host);
      return observer;
    };
    let wasNear = false;
    this.#isFar = false;
    this.#observers = [
      observeIntersection(0, ({ isIntersecting }) => {
        figure.isOnScreen = isIntersecting;
      }),
      observeIntersection(nearDistance, ({ isIntersecting }) => isIntersecting && figure.start()),
      observeIntersection(farDistance, ({ isIntersecting, boundingClientRect }) => {
        this.#isFar = !isIntersecting;
        // A figure that is only hidden or clipped may come back at any moment.
        const { top, bottom } = boundingClientRect;
        const hasScrolledAway =
          wasNear && Math.max(-bottom, top - innerHeight) > farDistance * innerHeight;
        if (this.#isFar && hasScrolledAway && !figure.isInUse) figure.stop(false);
        wasNear = isIntersecting;
        this.recordUse();
      }),
    ];
  }

  disconnect(): void {
    for (const observer of this.#observers) observer.disconnect();
    this.#isFar = true;
    // An element that is only being moved is reconnected before this microtask runs.
    queueMicrotask(() => {
      if (!this.#host.isConnected) this.#figure.stop(false);
      this.recordUse();
    });
  }

  /** Restarts the idle timeout of a far figure, and stops the least recently used ones. */
  recordUse(): void {
    idleTrackers.delete(this);
    clearTimeout(this.#idleTimer);
    if (!this.#isFar || !this.#figure.isRunning) return;
    idleTrackers.add(this);
    this.#stopAfter(idleTimeoutMs);
    for (const tracker of [...idleTrackers].slice(0, -maxIdleFigureCount)) tracker.#stopAfter(0);
  }

  #stopAfter(delayMs: number): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = window.setTimeout(() => {
      if (this.#figure.isInUse) return this.#stopAfter(idleTimeoutMs);
      idleTrackers.delete(this);
      this.#figure.stop(true);
    }, delayMs);
  }
}
