import { catchBack } from "./back.js";
import "./controls.js";
import { reloadAfterCommands } from "./commands.js";
import "./desk_drafts.js";
import { connect, stayPresent } from "./socket.js";

if (document.getElementById("slot-stage")) {
  catchBack();
  connect();
} else {
  reloadAfterCommands();
  if (document.body.matches(".door.player") && !document.body.dataset.as) stayPresent();
}
