"""Which columns are read, and what the user is told of the others."""

import json

import pytest

from spacy_absa.results.reviews import Part
from tests.tables.saving import EXPORTS, STRAP, TEXTS, delimited, save

LID, CUP = "The lid is very bad", "The cup is rather good"


@pytest.mark.parametrize(
    "header, row, picked",
    [
        ("review,details", f"5,{LID}", "details"),
        ("comments,body", "12,Bad lid", "body"),
        ("content,reviewText", "Coffee and beans,Bad lid", "reviewText"),
        ("Product name,What did you think?", f"Big red steel kettle,{LID}", "What did you think?"),
        (
            "Timestamp,Tell us what the next update needs",
            f"1,{LID}",
            "Tell us what the next update needs",
        ),
        ("Stars,Tell us why you gave that score", f"1,{LID}", "Tell us why you gave that score"),
        ("订单,评论", "A7,电池太差了，用了两天就没电了。", "评论"),
        ("likes,text,dislikes", f"12,{LID},3", "text"),
        ("positive,text,negative", f"yes,{LID},no", "text"),
    ],
)
def test_text_column_is_picked_where_it_is_clear(read, header, row, picked):
    found = read(save("in.csv", f"{header}\n{row}\n"))
    assert (found.columns.texts, found.texts) == ((picked,), [row.split(",")[1]])


def test_two_columns_of_prose_are_listed_for_the_user_to_choose(refusal):
    assert "Its columns are: one, two." in refusal(save("in.csv", f"one,two\n{LID},{CUP}\n"))


def test_pros_and_cons_are_picked_and_joined_in_the_files_order(read):
    found = read(EXPORTS / "hotel_two_columns.csv")
    assert '"Negative_Review" (cons) and "Positive_Review" (pros)' in found.notes
    assert len(found.reviews) == 4
    assert found.texts[1] == "No Negative\n\n Location "
    assert found.reviews[1]["parts"] == (
        Part("Negative_Review", 0, 11, "cons"),
        Part("Positive_Review", 13, 23, "pros"),
    )
    assert found.others[1] == {"Review_Date": "7/24/2025", "Reviewer_Score": "10"}


@pytest.mark.parametrize(
    "pros, cons",
    [
        ("Pros", "CONS"),
        ("review_pros", "review_cons"),
        ("Liked", "Disliked"),
        ("What do you like best about Acme?", "What do you dislike about Acme?"),
        ("What did you like?", "What didn’t you like?"),
        ("What did you like most?", "What did you like least?"),
        ("What did you like most?", "What could we improve?"),
    ],
)
def test_plain_names_give_a_column_its_side(read, pros, cons):
    found = read(save("in.csv", f"{pros},{cons}\nThe cup,The lid\n"))
    assert found.columns.sides == {pros: "pros", cons: "cons"}


def test_pros_and_cons_show_the_header_under_a_row_of_groups(read):
    table = "Details,,Values\nNegative_Review,Positive_Review,Score\nThe lid,The cup,7\n"
    assert read(save("in.csv", table)).texts == ["The lid\n\nThe cup"]


def test_question_about_both_sides_has_neither(read):
    assert read(save("in.csv", f"What did you like or dislike?\n{LID}\n")).columns.sides == {}


def test_review_beside_pros_and_cons_is_read_with_them(read):
    found = read(save("in.csv", f"comment,pros,cons\n{CUP},Price,\n"))
    assert (found.columns.texts, found.texts) == (("comment", "pros", "cons"), [f"{CUP}\n\nPrice"])


def test_named_sides_are_all_that_is_read(read, refusal):
    save("in.csv", f"text,q1,q2\n{CUP},Price,Noise\n")
    found = read("in.csv", cons_columns=["Q1"], pros_columns=["q2"])
    assert (found.texts, found.columns.sides) == (["Price\n\nNoise"], {"q1": "cons", "q2": "pros"})
    assert 'Left unread: the text in "text"' in found.notes
    assert "both the pros and the cons" in refusal(
        "in.csv", cons_columns=["q1"], pros_columns=["q1"]
    )


def test_title_is_said_to_be_unread_until_it_is_named(read):
    assert 'Left unread: the text in "title"' in read(EXPORTS / "title_and_text.jsonl").notes
    found = read(EXPORTS / "title_and_text.jsonl", text_columns=["text", "title"])
    assert (found.texts[0], found.notes) == (
        "Terrible zip\n\nI bought it for my daughter in May.",
        "",
    )


def test_product_names_and_replies_are_not_said_to_be_unread(read):
    table = f"product_title,text,Developer Reply\nBig red kettle,{LID},We are so sorry\n"
    assert "unread" not in read(save("in.csv", table)).notes


@pytest.mark.parametrize(
    "cell, aspects",
    [
        ("lid; cup,lid", ("lid", "cup")),
        (["a, b"], ("a, b",)),
        (None, ()),
        (str(["lid", "cook's cup"]), ("lid", "cook's cup")),
        ("[lid, cup]", ("lid", "cup")),
        ("[]", ()),
    ],
)
def test_aspect_column_gives_its_names(read, cell, aspects):
    save("in.jsonl", json.dumps({"text": LID, "target": cell}))
    assert read("in.jsonl", aspect_column="target").reviews[0]["aspects"] == aspects


def test_multiple_choice_is_not_picked_for_its_name(read, refusal):
    assert "not clear which column" in refusal(EXPORTS / "survey_multiple_choice.csv")
    found = read(EXPORTS / "survey_multiple_choice.csv", text_columns=["why do you say that"])
    assert (found.texts, found.notes) == (TEXTS, "")


def test_free_text_wins_over_choices_where_neither_has_a_known_name(read):
    rows = [["Q1", "Q2"], *(["Neither good nor bad", f"{LID} {n}"] for n in range(4))]
    assert read(save("in.csv", delimited(rows))).columns.texts == ("Q2",)


@pytest.mark.parametrize(
    "table",
    [
        "review_id\nR_007\nR_008\n",
        "userId\nann\nbob\n",
        "key\n9f1c-ab\n",
        "id,review\n1,5\n",
        "id,body\n1,gp:AOq9\n",
    ],
)
def test_ids_and_numbers_are_not_taken_for_reviews(refusal, table):
    assert "Name one with --text-column" in refusal(save("in.csv", table))


@pytest.mark.parametrize(
    "headers",
    [
        [["StartDate", "Q1", "Q2"], ["Start Date", "Score", "Comments"]],
        [["V1", "Q1", "Q2"], ["ResponseID", "Score", "Your reasons"]],
        [["Finished", "Q1", "Q2"], ["Finished", "Score", "Tell us about your stay"]],
        [["Shop", "Q1", "Q2"], ["Shop", "How likely is it?", "Why? Tell us more."]],
        [["Respondent ID", "Score", "Q2"], ["", "Response", "Open-Ended Response"]],
        [["Spring survey"], ["Shop", "Q1", "Q2"], ["", "Comments", "Open-ended response"]],
    ],
)
def test_surveys_second_header_is_no_review(read, headers):
    found = read(save("in.csv", delimited([*headers, ["a1", "9", LID]])))
    assert (found.columns.texts, found.texts) == (("Q2",), [LID])
    assert "Skipped the survey's further header rows" in found.notes


def test_answer_that_is_a_question_stays_a_review(read):
    texts = ["Why is it so slow?", LID]
    assert read(save("in.csv", delimited([["Q1"], *zip(texts)]))).texts == texts


def test_surveys_column_can_be_named_by_its_question(read, refusal):
    path, question = (
        EXPORTS / "qualtrics_two_headers.xlsx",
        "What is the main reason for your score?",
    )
    assert read(path, text_columns=[question]).texts == TEXTS
    assert f"Q2 ({question})" in refusal(path, text_columns=["why"])


def test_choices_under_one_question_are_named_after_it(read):
    found = read(EXPORTS / "surveymonkey.csv")
    assert found.ids[0] == "1184007"
    assert found.others[0]["Which of these did you use? - Website"] == "Website"


@pytest.mark.parametrize("named", [[], ["comment"]])
def test_column_that_first_appears_late_is_found(read, named):
    assert read(EXPORTS / "late_column.json", text_columns=named).texts == [""] * 120 + [STRAP]


def test_column_that_is_empty_in_the_first_rows_is_found(read):
    found = read(save("in.csv", "stars,why\n" + "5,\n" * 1200 + f"1,{LID}\n"))
    assert found.texts == [""] * 1200 + [LID]


def test_prose_that_appears_after_the_choice_is_said_to_be_unread(read):
    records = [{"text": LID}] * 150 + [{"text": LID, "comment": CUP}] * 2
    assert read(save("in.json", json.dumps(records))).notes.count('the text in "comment"') == 1
