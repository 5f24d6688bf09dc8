// The form that makes or edits a tournament.

import { keepChoices } from "../site/choices.js";
import "../site/confirm.js";
import "../lobby/rule-choice.js";

keepChoices(document.getElementById("plan"));
