//! Where a Chinese sentence asks, and for what. Commas join whole sentences, so a question is one
//! clause.

use crate::text::questions::{Ask, is_blank};
use crate::text::sentences::STOPS;
use crate::text::tokens::{Class, Tokens, back, key_of};

const NOT_NUMBERS: &str = "谁|哪|吗|是否|能否|够不够|能不能|是不是|对不对|为什么|怎样|怎么|\
    什么时候|什么时间|什么颜色|什么形状|星期几|几点|几时几分";

/// What a clause asks for, and whether it does so without doubt.
fn cue(clause: Tokens) -> Option<(bool, bool)> {
    let any = |test: &dyn Fn(usize) -> bool| (0..clause.len()).any(test);
    let opens = |at: usize| at == 0 || clause.follows(at, "请|试|你");
    let is_sure = |at| {
        clause.starts(at, "多少") && !clause.follows(at, "不知|不知道|无论|不论")
            || is_blank(clause, at) && !clause.is(at, "□")
            || clause.starts(at, "分之几|=?|=.|=。|什么数|---")
    };
    // 几 is also "a few", 多长 may be "longer", and an order may only lead up to the question.
    let is_likely = |at| {
        clause.is(at, "几")
            && !clause.starts(at, "几何|几乎")
            && !clause.follows(at, "星期|好")
            && !clause.starts(at, NOT_NUMBERS)
            || clause.starts(at, "多大|多长|多高|多远|多重|多久|多宽|多深|多厚|多快|□")
            || opens(at)
                && clause.starts(at, "求|计算|算出|问|化简")
                && !clause.starts(at, "计算机|计算器|问题")
    };
    if any(&is_sure) {
        Some((true, true))
    } else if any(&|at| clause.starts(at, NOT_NUMBERS) && !clause.is(at, "吗")) && !clause.any("率")
    {
        Some((false, false))
    } else if any(&is_likely) {
        Some((true, false))
    } else {
        let is_request = any(&|at| clause.starts(at, "你知道|你能|你会"));
        clause.any("吗").then_some((is_request, false))
    }
}

pub(in crate::text) fn asks(s: Tokens, _is_first: bool) -> Vec<Ask> {
    let starts: Vec<usize> =
        (0..s.len()).filter(|&at| at == 0 || s.is(at - 1, ", ;") && !s.is(at, STOPS)).collect();
    let ends = starts.iter().skip(1).copied().chain([s.len()]);
    let is_marked = s.any("?");
    let mut asks: Vec<Ask> = Vec::new();
    for (&start, end) in starts.iter().zip(ends) {
        let is_last = end == s.len();
        let Some((for_number, is_sure)) = cue(s.part(start..end)) else {
            if is_last && is_marked && asks.is_empty() {
                asks.push(Ask { start, clause: start, for_number: true, certain: true });
            }
            continue;
        };
        asks.push(Ask {
            start,
            clause: start,
            for_number,
            certain: is_sure || is_last && is_marked,
        });
    }
    if asks.iter().any(|ask| ask.certain) {
        // In 每人几个，还剩几个？ the doubtful clause asks too, as only a question follows it.
        let last_fact = (0..s.len()).rfind(|&at| s.has(at, Class::Quantity)).unwrap_or(0);
        let asks_how_many = |ask: &Ask| {
            (ask.start..s.len())
                .take_while(|&at| !s.is(at, ","))
                .any(|at| s.is(at, "几") && !s.is(back(at, 1), "了"))
        };
        asks.retain(|ask| ask.certain || is_marked && ask.start > last_fact && asks_how_many(ask));
    } else {
        asks.drain(..asks.len().saturating_sub(1));
    }
    asks
}

/// What 万 or 亿 after the question word multiplies the answer's unit by.
pub(in crate::text) fn answer_scale(question: &str) -> u64 {
    let question: String = key_of(question).split_whitespace().collect();
    let asks_in = |scale| {
        ["多少", "几", "_", ")", "）"].iter().any(|cue| question.contains(&format!("{cue}{scale}")))
    };
    [("万亿", 1_000_000_000_000), ("亿", 100_000_000), ("万", 10_000)]
        .into_iter()
        .find(|&(scale, _)| asks_in(scale))
        .map_or(1, |(_, size)| size)
}

pub(in crate::text) fn begins_condition(words: Tokens, at: usize) -> bool {
    words.starts(at, "如果|若|假如|已知")
}

pub(in crate::text) fn is_aside(s: Tokens) -> bool {
    const ADVICE: &str = "写出过程|写出计算过程|写出解题过程|写出算式|列式|列算式|为什么|列方程|\
        用方程|用比例|说明理由|说说你|画图|画线段图|先画|解答|谢谢|你好|帮帮我|帮我看看|答:|解:|\
        你知道吗|你会算吗|你能算出来吗|想一想|算一算|试一试";
    let Some(start) = (0..s.len()).find(|&at| s.has(at, Class::Han) && !s.is(at, "请 并 要"))
    else {
        return false;
    };
    let is_answer_line =
        s.starts(start, "答|列式:|列算式") || s.starts(start, "多少") && s.count(Class::Han) == 2;
    is_answer_line && !s.starts(start, "答对|答错|答题")
        || s.starts(start, ADVICE) && (!(0..s.len()).any(|at| s.starts(at, "多少|几|求|=")))
}

pub(in crate::text) fn is_dangling(words: Tokens, at: usize) -> bool {
    words.is(at, "是 为 有 得 剩") || words.starts(back(at, 1), "等于")
}

/// Chinese lines wrap anywhere, so only a question's first word shows that one has ended.
pub(in crate::text) fn ends_at_line_break(s: Tokens, at: usize) -> bool {
    s.starts(at, "问|请问|求")
}
