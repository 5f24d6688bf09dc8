// The form that makes or edits a tournament.

import "../house_rules/rule-choice.js";
import { keepChoices } from "../site/choices.js";
import { byId } from "../site/dom.js";

keepChoices(byId("plan", HTMLFormElement));
