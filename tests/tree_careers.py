"""Careers as `parse` writes them, from given spans, so that no model is involved."""

import orjson

from recipes.tagger.generate import parse_marked
from resume_ner.careers.split.splitter import split_spans
from resume_ner.readers.parsed import parsed_record
from resume_ner.records import Appointment, Experience, Resume, positional_values

CAREERS = {
    "甲": [
        "1990.09-1994.07«O北大»学习",
        "2001.03-2006.03«L深圳市»«O发改委»«S综合处»«P处长»",
        "2006.03-2010.03«L市»«O发改委»«P副主任»",
    ],
    "乙": [
        "1992.09-1996.07«O北京大学»学习",
        "2004.03-2008.03«L广东省»«L深圳市»«O发展和改革委员会»«S综合处»«P科员»",
    ],
    "丙": ["2010.03至今«L深圳»«O发改委»«P副主任»"],
    "丁": ["2002.03-2003.03«L深圳市»«O财政局»«P科员»", "«L深圳市»«O发改委»«P顾问»"],
}


def parsed(careers):
    def experiences(line):
        example = parse_marked(line)
        for post in split_spans(example.text, example.spans):
            yield Experience(*positional_values(Appointment)(post), "", None, number=post.number)

    resumes = (
        Resume(person, tuple(post for line in lines for post in experiences(line)), ())
        for person, lines in careers.items()
    )
    return b"".join(orjson.dumps(parsed_record(resume)) + b"\n" for resume in resumes)
