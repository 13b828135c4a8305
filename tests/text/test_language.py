from pathlib import Path

import pytest

from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.text.language import detect_language
from tests.conftest import rows


def test_an_english_headline_of_foreign_places_is_not_skipped(workspace):
    add_feeds(workspace, str(Path(__file__).parent / "cases" / "place-names.xml"))
    ingest_feeds(workspace)
    assert rows(workspace, "select language, skip_reason from live.articles") == [
        {"language": "en", "skip_reason": None}
    ]


@pytest.mark.parametrize(
    "headline",
    [
        "Jiří Dvořák, Zdeněk Přibyl quit Plzeň council",
        "Storm closes schools in Ciudad de México, San Luis Potosí, Querétaro",
        "François Lefèvre, Hélène de Châteauneuf charged",
        "Gelsenkirchen, Mönchengladbach, Saarbrücken raise fares",
        "Şanlıurfa, Kahramanmaraş, Diyarbakır Shaken By Quake",
    ],
)
def test_foreign_names_do_not_make_a_headline_foreign(headline):
    assert detect_language(headline, "en") == detect_language(headline) == "en"


@pytest.mark.parametrize(
    ("headline", "language"),
    [
        ("Rio de Janeiro, São Paulo e Belo Horizonte são atingidos por enchentes", "pt"),
        ("El Gobierno de Londres aprueba la subida de las pensiones", "es"),
        ("Stadtrat beschließt Erhöhung der Gebühren für Müllabfuhr", "de"),
        ("Le maire de New York démissionne après une enquête", "fr"),
        ("Городской Совет Закрыл Сорок Школ", "ru"),
        ("EL GOBIERNO APRUEBA LA SUBIDA DE LAS PENSIONES MÍNIMAS", "es"),
    ],
)
def test_a_foreign_headline_in_an_english_feed_is_foreign(headline, language):
    assert detect_language(headline, "en") == language
