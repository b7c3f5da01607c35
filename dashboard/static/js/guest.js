// A guest's page, which is the play screen and nothing else. See server/guests.py.
import * as connection from "velada/connection.js";
import * as drafts from "velada/drafts.js";
import * as play from "velada/play.js";
import "velada/room.js";

const scroller = document.getElementById("guest");
// Text that could not be sent is delivered first, even if another game has begun since.
play.mount({ game: drafts.firstUnsent()?.game, scroller, container: scroller.firstElementChild, largest: Number(document.documentElement.dataset.guest) });
connection.start();
