"""Resumes in which only the personal details change. Nobody here is real."""

import random

_DETAILS = {
    "name": "林晚舟 赵砚 欧阳知秋 马青禾 高远山 金小满 阿依古丽·买提 方程远 常安",
    "sex": "男 女",
    "age": "23 35 48 59",
    "born": "1966年3月 1990年11月 2001年7月",
    "date": "1966.03 1990-11-02 2001/07",
    "people": "汉族 回族 维吾尔族 土家族",
    "marriage": "已婚 未婚 离异",
    "home": "湖南长沙 河南省周口市 新疆喀什 上海 黑龙江省五常市",
    "phone": "13800000000 199-0000-0000",
    "mail": "java.dev@example.com hr2020@example.org",
}
TEMPLATES = [
    """姓名：{name}    性别：{sex}    年龄：{age}    民族：{people}
婚姻状况：{marriage}  籍贯：{home}  电话：{phone}  邮箱：{mail}
工作经历
2019.03-至今 青川云杉食品有限公司 财务部 会计
负责总账核算和纳税申报。
教育背景
2015.09-2019.06 岚山大学 会计学 本科""",
    """{name}
{sex} | {age}岁 | {home} | {marriage} | {phone} | {mail}
工作经历
2019.03-2024.01 白沙机械厂 电工
检修配电柜。
自我评价
我叫{name}，今年{age}岁，来自{home}，{marriage}，做事认真。""",
    "{name}，{sex}，{people}，{born}生，{home}人，本科学历。2010年至2015年任青川市统计局科员；"
    "2015年至今任青川市财政局预算处处长。",
    "{name}{title}，{born}出生，中国国籍，硕士。曾任云杉科技有限公司销售经理，现任本公司副总经理。",
    "{name}，{sex}，{age}岁，{marriage}，{people}，老家{home}。会做川菜和面点，有健康证。电话{phone}",
    """个人简历
姓 名\t{name}\t性 别\t{sex}
出生年月\t{date}\t民 族\t{people}
籍 贯\t{home}\t婚 否\t{marriage}
专业技能
熟悉Python和SQL，会做数据报表。""",
    """工作经历
2020.05-至今 岚山物流有限公司 司机
驾驶厢式货车。证明人电话：{phone}
个人信息
姓名：{name}
出生日期：{date}
性别：{sex}
户籍：{home}
其他
{marriage}，可以出差，联系邮箱 {mail}""",
    """{name}的简历
{sex}，{born}出生，{people}
求职意向：护士
岚山卫生学院 护理 大专
熟悉静脉输液，{sex}，{age}岁，能上夜班。""",
    "{name}，{sex}，{born}出生于{home}，2008年7月参加工作，历任白沙县教育局科员、副局长。",
    """{name} {sex} {age}岁 {people} {marriage} {phone}
2018-2022 云杉酒店 厨师
2022至今 白沙酒家 厨师长""",
]


def persona(seed):
    rng = random.Random(seed)
    details = {key: rng.choice(values.split()) for key, values in _DETAILS.items()}
    return {**details, "title": "先生" if details["sex"] == "男" else "女士"}
