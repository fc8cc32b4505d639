"""Digital Temperature."""

from games.engine.text import add_sentences
from games.engine.variants.temperature.sentences import SENTENCES
from games.engine.variants.temperature.variant import TemperatureVariant

add_sentences(SENTENCES)
VARIANT = TemperatureVariant()
