// The workshop: the scenario that the address names, or else the author's packs.

import { edit } from "./editor.js";
import { showShelf } from "./shelf.js";

const wanted = new URLSearchParams(location.search);
const [pack, stem] = [wanted.get("pack"), wanted.get("stem")];
if (!pack || !stem || !(await edit({ pack, stem }))) await showShelf();
document.body.dataset.ready = "";
