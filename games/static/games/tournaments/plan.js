// The form that makes or edits a tournament.

import "../house_rules/rule-choice.js";
import { keepChoices } from "../site/choices.js";

keepChoices(document.getElementById("plan"));
