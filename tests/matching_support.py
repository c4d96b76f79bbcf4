"""A small hiring history of six trades, and networks with random weights."""

import json
import random

import numpy as np
import torch

from resume_ner.matching.sides import ROLES, Segment, Side
from resume_ner.matching.table import WordTable
from resume_ner.records import Experience, Resume, Section
from resume_ner.training.matcher.network import MatcherSettings, new_network

TRADES = {
    "会计": "编制凭证 纳税申报 核对账目 出具报表 成本核算 发票管理",
    "厨师": "研发菜品 炒制热菜 腌制食材 厨房卫生 摆盘装饰 熬制汤底",
    "司机": "驾驶货车 长途运输 保养车辆 装卸货物 规划路线 安全行驶",
    "护士": "静脉输液 执行医嘱 照顾病人 测量血压 病房巡视 伤口换药",
    "教师": "备课讲课 批改作业 辅导学生 家长沟通 命题阅卷 管理班级",
    "电工": "敷设电缆 检修配电 安装开关 排查短路 维护电机 接线调试",
}


def toy_applications(postings=24, each=6, seed=0):
    rng = random.Random(seed)
    rows = []
    for number in range(postings):
        trade = list(TRADES)[number % len(TRADES)]
        duties = rng.sample(TRADES[trade].split(), 4)
        posting = "\n".join([trade, *(f"{n}、{duty}" for n, duty in enumerate(duties, 1))])
        for turn in range(each):
            label = int(turn % 3 == 0)
            own = trade if label else rng.choice([other for other in TRADES if other != trade])
            done = "，".join(rng.sample(TRADES[own].split(), 3))
            resume = f"工作经历\n2019.03-2024.06 青川云杉有限公司 专员\n{done}。"
            rows.append({"posting": posting, "resume": resume, "label": label})
    return rows


def json_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def random_table(size=6):
    rng = np.random.default_rng(0)
    words = [f"w{number}" for number in range(20)]
    vectors = rng.normal(size=(len(words), size)).astype(np.float16).astype(np.float32)
    priors = rng.normal(size=len(words) + 1).astype(np.float32)
    return WordTable(words, vectors, priors, "", vectors[:0])


def random_side(rng, segments, longest=7):
    def segment(number):
        size = rng.randint(1, longest)
        words = [f"w{rng.randrange(20)}" for _ in range(size)]
        return Segment(number, words, [rng.randrange(len(ROLES)) for _ in words])

    return Side([segment(number) for number in range(segments)])


def random_network(extended, kind=new_network):
    """With no weight left at zero, so that every path reaches the score."""
    torch.manual_seed(0)
    network = kind(MatcherSettings(6, 5, 4, 3, extended=extended)).eval()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += 0.3 * torch.randn_like(parameter)
    return network


def job(position, description="", start="2019-01", end="2023-12", **more):
    blank = dict.fromkeys(("employer", "end_inferred"))
    flags = {"kind": "work", "status": "held", "concurrent": False, "sequential": False}
    named = {
        "organization": "云杉有限公司",
        "position": position,
        "text": f"云杉有限公司{position}",
    }
    lists = dict.fromkeys(("location", "units", "notes"), ())
    return Experience(start, end, description=description, **blank | flags | named | lists | more)


def record(*jobs, name="", sections=None, **fields):
    """A parsed resume, so that a test of matching is no test of the parser."""
    return Resume(name, jobs, tuple(Section(*item) for item in (sections or {}).items()), **fields)
