const SPAN_MILLIS = 4000;
/** An older sample, as from before the tab was hidden, says nothing of the rate now. */
const OLDEST_MILLIS = 20_000;

/** Turns totals into their growth over the last few seconds. */
export class Rates {
  /** @type {Map<string, {millis: number, total: number}[]>} */
  #samples = new Map();

  /**
   * For each second, or null until there are two samples.
   *
   * @param {string} name Must differ whenever the total starts anew.
   * @param {number} millis
   * @param {number | null | undefined} total
   */
  of(name, millis, total) {
    if (total === null || total === undefined) {
      this.#samples.delete(name);
      return null;
    }
    const earlier = (this.#samples.get(name) ?? []).filter((sample) => sample.millis < millis && sample.total <= total);
    const kept = earlier.filter(
      (sample, index) => millis - sample.millis < (index === earlier.length - 1 ? OLDEST_MILLIS : SPAN_MILLIS),
    );
    this.#samples.set(name, [...kept, { millis, total }]);
    return kept.length ? ((total - kept[0].total) * 1000) / (millis - kept[0].millis) : null;
  }
}
