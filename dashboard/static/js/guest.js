// A guest's page, which is the play screen and nothing else. See server/guests.py.
import * as connection from "velada/connection.js";
import * as play from "velada/play.js";
import "velada/room.js";

const scroller = document.getElementById("guest");
play.mount({ scroller, container: scroller.firstElementChild, largest: Number(document.documentElement.dataset.guest) });
connection.start();
