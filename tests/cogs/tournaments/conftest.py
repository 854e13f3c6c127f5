import pytest

from tests.club_night import ClubNight


@pytest.fixture
def club(night):
    return ClubNight(night)
