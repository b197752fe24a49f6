import time
from contextlib import closing

import pytest
from github_stand_in import BOT, REPOSITORY, TOKEN, Fault

from haive_lint.github.api import Api, ApiError, Refused
from haive_lint.github.posts import Posts

MARKED = "<!-- haive-lint -->\nOld"


@pytest.fixture
def posts(api, waits):
    with closing(Api(api.url, TOKEN)) as client:
        yield Posts(client, REPOSITORY, "")


def say(posts, text="New"):
    posts.write_comment(7, posts.comment(7), text)


def test_its_comment_is_found_on_a_later_page(api, posts):
    for _ in range(230):
        api.add(api.comments, "a-person", on=7, body="Looks good")
    own = api.add(api.comments, on=7, body=MARKED)
    say(posts)
    assert (own["body"][-3:], api.writes) == ("New", ["PATCH"])
    assert sum(path.endswith("/7/comments") for _, path in api.requests) == 3


@pytest.mark.parametrize("login", [BOT, "an-app[bot]", "a-person"])
def test_only_a_comment_of_its_own_is_edited(api, posts, login):
    api.login = login
    others = [("someone-else", MARKED), ("other-app[bot]", MARKED), (login, f"> {MARKED}"), (login, None)]
    for author, body in others:
        api.add(api.comments, author, on=7, body=body)
    say(posts, "First")
    say(posts, "Second")
    assert [comment["body"] for comment in api.comments] == [
        *(body for _, body in others),
        "<!-- haive-lint -->\nSecond",
    ]


def test_neither_a_pull_request_nor_someones_issue_is_taken_for_its_issue(api, posts):
    api.add(api.issues, body=MARKED, pull_request={"url": "here"})
    api.add(api.issues, "a-person", body=MARKED)
    posts.write_issue("Title", "New", wanted=True)
    assert api.writes == ["POST"]


@pytest.mark.parametrize("status", [502, None])
@pytest.mark.parametrize("takes_effect", [True, False])
def test_a_post_without_an_answer_is_made_exactly_once(api, posts, status, takes_effect):
    api.faults = [Fault("POST", status, takes_effect=takes_effect)]
    say(posts)
    assert len(api.comments) == 1


def test_asking_whose_token_it_is_is_retried(api, posts, waits):
    api.faults = [Fault("POST", 502, under="/graphql")]
    posts.write_issue("Title", "New", wanted=True)
    assert (waits, len(api.issues)) == ([1], 1)


def test_closed_issues_are_not_paged_through_while_its_own_is_open(api, posts):
    api.add(api.issues, body=MARKED)
    for _ in range(250):
        api.add(api.issues, body="Another workflow's", state="closed")
    posts.write_issue("Title", "New", wanted=True)
    assert (api.writes, sum(path.endswith("/issues") for _, path in api.requests)) == (["PATCH"], 1)


def test_a_read_is_retried_with_growing_pauses_and_then_given_up(api, posts, waits):
    api.faults = [Fault("GET", 500), Fault("GET", None), Fault("GET", 503), Fault("GET", 500)]
    with pytest.raises(ApiError, match="got 500: Something went wrong"):
        say(posts)
    assert (waits, api.comments) == ([1, 2, 4], [])


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        (Fault("POST", 403, {"Retry-After": 7}), 7),
        (Fault("GET", 429), 60),
        (Fault("POST", 403, answer={"message": "You have exceeded a secondary rate limit"}), 60),
    ],
)
def test_a_rate_limit_is_waited_out(api, posts, waits, fault, wait):
    api.faults = [fault]
    say(posts)
    assert (waits, len(api.comments)) == ([wait], 1)


def spent_for(seconds):
    return Fault("GET", 403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + seconds})


def test_a_spent_quota_is_waited_for_unless_that_takes_too_long(api, posts, waits):
    api.faults = [spent_for(100), spent_for(3000)]
    with pytest.raises(ApiError, match="the rate limit lifts in"):
        say(posts)
    assert waits == [pytest.approx(100, abs=20)]


def test_a_refusal_is_not_retried(api, posts, waits):
    api.read_only = True
    with pytest.raises(Refused, match="Resource not accessible"):
        say(posts)
    assert (waits, api.writes) == ([], ["POST"])


def test_a_next_page_outside_the_api_is_not_asked_for(api, posts):
    outside = api.url.replace("/api/v3", "/elsewhere")
    api.faults = [Fault("GET", 200, {"Link": f'<{outside}>; rel="next"'}, answer=[])]
    with pytest.raises(ApiError, match="the token is not sent there"):
        say(posts)
    assert len(api.requests) == 1


def test_an_answer_of_another_shape_is_an_error_that_says_so(api, posts):
    api.faults = [Fault("GET", 200)]
    with pytest.raises(ApiError, match="is not GitHub's"):
        say(posts)
