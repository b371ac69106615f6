"""The results as Markdown tables."""

from statistics import fmean

from scoring import CONTENDERS

from measure import heading, row

KINDS = "Splatted filters", "Independent noise", "Alpha, over white"
SAMPLE_GROUPS = {"1": (1,), "4-16": (4, 16), "64": (64,), "1024": (1024,)}
SCORE_COLUMNS = [f"{metric} {name}" for metric in ("PSNR", "FLIP") for name in CONTENDERS]


def kind_of(case):
    splatted, independent, alpha = KINDS
    return alpha if case.scene.alpha else splatted if case.splatted else independent


def mean_scores(results):
    psnrs = [f"{fmean(result.psnr[name] for result in results):.2f}" for name in CONTENDERS]
    return psnrs + [f"{fmean(result.flip[name] for result in results):.4f}" for name in CONTENDERS]


def print_summary(results, split):
    columns = "Kind", "Samples", "Cases", *SCORE_COLUMNS, "Mean gain", "Worst gain", "Called correlated"
    heading(f"Quality on {split} scenes", *columns)
    for kind in KINDS:
        for label, counts in SAMPLE_GROUPS.items():
            if group := [result for result in results if kind_of(result.case) == kind and result.case.spp in counts]:
                gains = [result.gain for result in group]
                detected = sum("correlated-noise" in result.notices for result in group)
                row(
                    kind, label, len(group), *mean_scores(group), f"{fmean(gains):+.2f}", f"{min(gains):+.2f}", detected
                )
    print("\nPSNR is in dB, and gain is our PSNR less OIDN's. Lower FLIP is better.")
    print("The references have only 2-4 times the samples of the 1024-sample cases, so their noise limits those rows.")


def print_cases(results):
    heading("Each case", "Scene", "Filter", "Samples", "Kind", *SCORE_COLUMNS, "Gain", "Notices")
    for result in results:
        case, scores = result.case, mean_scores([result])
        notices = ", ".join(result.notices)
        row(case.scene.name, case.filter, case.spp, kind_of(case), *scores, f"{result.gain:+.2f}", notices)
