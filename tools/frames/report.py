"""One line for each figure."""


def report(what: str, ratio: float, target: float, detail: str) -> None:
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{what:44} {ratio:5.2f}  at most {target:<4} {verdict:7} {detail}", flush=True)
