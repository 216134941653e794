// The site's first page. Its doors pass on the language that its link names.

import { followWishes } from "./language.js";
import { withLanguage } from "./site.js";

for (const link of document.querySelectorAll("a")) link.href = withLanguage(link.href);
if (!document.documentElement.hidden) followWishes(); // or else it is only passing a link on
