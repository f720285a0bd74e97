"""List the learners, or show one learner's options."""

from argparse import ArgumentParser, Namespace

from ... import _bridge, _jvm


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("learner", nargs="?", help="a short name or a MOA class")


def run(args: Namespace) -> None:
    catalog = _bridge.catalog()
    if args.learner:
        with _jvm.translating():
            classifier = catalog.create(args.learner)
        print(f"{classifier.getClass().getName()}: {classifier.getPurposeString()}\n")
        for option in classifier.getOptions().getOptionArray():
            print(_describe(option))
        return
    groups: dict[bool, list[str]] = {True: [], False: []}
    for entry in catalog.entries():
        kind = bool(_bridge.new_model(entry.name()).takesLabels())
        groups[kind].append(f"  {entry.name()!s:<22}{entry.summary()}")
    print("Multi-label", *groups[True], "", "Single-label", *groups[False], "", sep="\n")
    print("Any MOA learner string works too. 'learners NAME' shows a learner's options.")


def _describe(option: _jvm.Java) -> str:
    value = option.getValueAsCLIString()
    default = "" if value is None else f" (default: {value})"
    lines = [f"  -{option.getCLIChar()} {option.getName()}{default}", f"     {option.getPurpose()}"]
    if hasattr(option, "getOptionLabels"):
        choices = zip(option.getOptionLabels(), option.getOptionDescriptions(), strict=True)
        lines += [f"       {label}: {meaning}" for label, meaning in choices]
    return "\n".join(lines)
