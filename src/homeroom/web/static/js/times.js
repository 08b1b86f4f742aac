// An entry's number is when it was made. Only the browser knows the reader's time zone.

const CLOCK = new Intl.DateTimeFormat([], { hour: "numeric", minute: "2-digit" });
const DAY_AND_CLOCK = new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function writeTimes() {
  const today = new Date().toDateString();
  for (const time of document.querySelectorAll("time[data-when]")) {
    const at = new Date(Number(time.dataset.when));
    const words = (at.toDateString() === today ? CLOCK : DAY_AND_CLOCK).format(at);
    if (time.textContent !== words) time.textContent = words;
  }
}

// The log's page is drawn once.
writeTimes();
