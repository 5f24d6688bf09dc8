// The form that makes or edits a tournament.

import { keepChoices } from "../site/choices.js";
import "../site/confirm.js";
import "../house_rules/rule-choice.js";

keepChoices(document.getElementById("plan"));
