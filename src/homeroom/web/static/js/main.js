import { catchBack } from "./back.js";
import "./controls.js";
import { reloadAfterCommands } from "./commands.js";
import "./desk_drafts.js";
import { connect } from "./socket.js";

if (document.getElementById("slot-stage")) {
  catchBack();
  connect();
} else reloadAfterCommands();
