// The student's own day. Python may be in another time zone, so only the page knows it.

const DAYS_BACK = 7; // as far as a plan tells days apart

/** Today's date, and the starts of tomorrow, today and some earlier days, in seconds since 1970. */
export function localDay(now = new Date()) {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  // Not steps of 24 hours, because the clocks may have changed.
  const start = (/** @type {number} */ offset) => new Date(year, month, day + offset).getTime();
  return {
    today: new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10),
    midnights: Array.from({ length: DAYS_BACK + 2 }, (_, back) => start(1 - back) / 1000),
  };
}

/** Such as "Tuesday 5 January". @param {string} date As YYYY-MM-DD. @param {"long" | "short"} length */
export function dateInWords(date, length = "long") {
  const year = date.slice(0, 4) === localDay().today.slice(0, 4) ? undefined : "numeric";
  /** @type {Intl.DateTimeFormatOptions} */
  const options = { weekday: length, day: "numeric", month: length, timeZone: "UTC" };
  if (year && Math.abs(Date.parse(date) - Date.now()) > 180 * 86400e3) options.year = year;
  return new Date(date).toLocaleDateString("en-GB", options).replace(",", "");
}

/**
 * Call `action` on each new day, while the element is on the page.
 * @param {Element} element @param {() => void} action
 */
export function onNewDay(element, action) {
  let { today } = localDay();
  // One long timer would stand still while the computer sleeps.
  const timer = setInterval(() => {
    if (!element.isConnected) return clearInterval(timer);
    if (today === localDay().today) return;
    ({ today } = localDay());
    action();
  }, 5000);
}
