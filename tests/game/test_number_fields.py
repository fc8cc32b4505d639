import pytest
from django.forms import ValidationError

from games.forms.base import DecimalNumber, WholeNumber
from games.models import Role
from tests.helpers.full_league import Furnished
from tests.helpers.routes import addresses


@pytest.mark.django_db
def test_no_page_has_a_box_that_would_send_a_mistyped_number_as_blank():
    ours = Furnished("Hall")
    host = ours.seated_client(Role.HOST)
    pages = {url: host.get(url).content for url, _ in addresses(ours.ids())}
    assert any(b'name="threshold"' in page for page in pages.values())
    assert [url for url, page in pages.items() if b'type="number"' in page] == []


@pytest.mark.parametrize("typed", ["100-", "100e", "1e2", "1.5", "1.000", "1,000", "-"])
def test_a_mistyped_whole_number_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number"):
        WholeNumber(required=False).clean(typed)


def test_a_printed_minus_is_a_minus():
    assert (WholeNumber().clean("−5"), DecimalNumber().clean("−1.5")) == (-5, -1.5)
