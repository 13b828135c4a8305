// What every page of the desk does. Each works without it too.

import "./keys.js";
import "./links.js";
import "./live.js";
