// The log follows its newest entry. One that is too tall for it is shown from its start, as it is to be read.

// Where the log was last put. A reader who has scrolled anywhere but there or to the end is left alone.
let parked = 0;
// In a fight a phone has only a strip of it, which is there to show what has just happened.
const STRIP_PX = 160;

// Call it before painting, and what it returns afterwards, with the panels that are new.
export function followLog() {
  const binder = document.querySelector("#pane-log .binder");
  const isStrip = "rolling" in document.body.dataset && binder?.clientHeight < STRIP_PX;
  const isFollowing = isStrip || (binder && [0, parked].some((place) => Math.abs(binder.scrollTop - place) < 2));
  return (added) => {
    if (!isFollowing) return;
    const newest = document.getElementById("slot-log").lastElementChild;
    if (added.includes(newest)) {
      binder.scrollTop = 0;
      const cutOff = binder.getBoundingClientRect().top - newest.getBoundingClientRect().top;
      if (cutOff > 0 && newest.querySelector(".line.talk")) binder.scrollTop = -cutOff;
    }
    parked = binder.scrollTop;
  };
}
