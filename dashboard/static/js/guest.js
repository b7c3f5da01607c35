// A guest's page. It has no Streamlit: its taps go down the line, and its pictures come up it. See server/guests.py.
import * as line from "velada/line.js";
import "velada/room.js";
import mount from "velada/table.js";

const parentElement = document.querySelector(".stMainBlockContainer");
const LARGEST = Number(document.documentElement.dataset.guest);

// The server hangs up on a message past its limit. What was typed stays in its boxes, and is told why.
function setTriggerValue(_, tap) {
  const fits = new Blob([JSON.stringify({ tap })]).size <= LARGEST;
  line.post({ tap: fits ? tap : { ...tap, form: {}, oversize: true } });
}

line.changes.addEventListener("picture", ({ detail: data }) => {
  mount({ data, parentElement, setTriggerValue });
  if (data.last) line.hangUp();
  else line.drawn();
});
