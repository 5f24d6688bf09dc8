"""Django looks for the app's models here. Import a model from its own feature."""

from games import features

features.load("models")
