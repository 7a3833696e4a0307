"""The installed man page and completions, against the program's help and its parser."""

import re
import unittest

from installed import InstalledTest, needs

# Completes each argument as a line, as readline would, and prints the offers. A fall-back to files shows as FILES.
BASH = """
source "$0"
compopt() { printf 'FILES '; }
for line; do
    read -ra COMP_WORDS <<<"gpugraph ${line//=/ = }"
    [[ $line != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    $(complete -p gpugraph | cut -d ' ' -f 3)
    echo "${COMPREPLY[*]}"
done
"""

# Types the line and a tab into an interactive zsh, and prints what the terminal shows.
ZSH = """
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \\$fpath); autoload compinit; compinit -u -D; unsetopt list_ambiguous"
zpty -w shell "zle-line-init() { print RE''ADY }; zle -N zle-line-init"
zpty -r shell seen '*READY*'
zpty -w shell "gpugraph $2"$'\\t\\C-u'"print DO''NE"
zpty -r shell seen '*DONE*'
zpty -d shell
print -r -- $seen
"""


class Manual(InstalledTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.share = cls.prefix / "share"
        cls.commands = [word for word in cls.bash(" ")[0] if word != "help" and not word.startswith("-")]
        cls.helps = {command: cls.call(cls.program, "help", command) for command in cls.commands}

    @classmethod
    def bash(cls, *lines):
        output = cls.call("bash", "--norc", "-c", BASH, cls.share / "bash-completion/completions/gpugraph", *lines)
        return [line.split() for line in output.splitlines()]

    def options(self, command):
        return re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", self.helps[command], re.MULTILINE)

    def test_bash_offers_the_commands_of_the_overview_and_the_options_of_each(self):
        overview = self.call(self.program, "--help").split("Commands:")[1].split("\n\n")[0]
        algorithms = re.search(r"Run one of (.*?)\n  \w", overview, re.DOTALL)[1].replace(",", " ").split()
        self.assertCountEqual([*self.commands, "help"], algorithms + re.findall(r"^  ([a-z]+)", overview, re.MULTILINE))
        offers = self.bash(*(f"{command} --" for command in self.commands))
        self.assertEqual(offers, [self.options(command) for command in self.commands])

    def test_bash_offers_values_and_files_where_they_fit(self):
        cases = {
            "pa": "pagerank",
            "help --m": "--man",
            "bfs ": "FILES",
            "bfs g -o ": "FILES",
            "bfs g --source ": "",
            "bfs g --strategy di": "direction",
            "bfs g --backend=c": "cpu cuda",
            "bfs g --backend=": "auto cpu cuda",
            "reorder g --method rc": "FILES rcm",
            "communities g --method ": "label-propagation",
            "generate g": "grid geometric",
            "devices ": "",
        }
        self.assertEqual(dict(zip(cases, map(" ".join, self.bash(*cases)))), cases)

    def test_the_words_that_are_offered_are_those_that_the_program_knows(self):
        for line in (
            "info absent --format",
            "info absent --duplicates",
            "info absent --backend",
            "info absent --delimiter",
            "pagerank absent --precision",
            "communities absent --method",
            "convert absent -o out --to",
        ):
            with self.subTest(line):
                (words,) = self.bash(line + " ")
                refusal = self.call(self.program, *line.split(), "wrong", code=2).rpartition(";")[2]
                prose = {"use", "or", "give", "one", "of", "character"}
                self.assertCountEqual(words, set(re.findall(r"[\w-]+", refusal)) - prose, refusal)

    @needs("fish", "fish")
    def test_fish(self):
        script = "source $argv[1]; for line in $argv[2..]; echo (complete -C $line | string split -f1 \\t); end"
        lines = ("gpugraph pa", "gpugraph bfs g --backend c", "gpugraph bfs datasets/", "gpugraph bfs --max")
        completion = self.share / "fish/vendor_completions.d/gpugraph.fish"
        output = self.call("fish", "-c", script, completion, *lines, HOME=str(self.folder))
        self.assertEqual(output, "pagerank\ncpu cuda\ndatasets/karate.mtx\n--max-depth\n")

    @needs("zsh", "zsh")
    def test_zsh(self):
        for line, shown in (
            ("pa", "gerank"),
            ("bfs g --backend c", "cpu +cuda"),
            ("bfs datasets/", "karate.mtx"),
            ("pagerank g --p", r"Teleport only to these rows of vertex\[,weight\]"),
            ("reorder g --method ne", "sted-dissection"),
        ):
            with self.subTest(line):
                folder = self.share / "zsh/site-functions"
                self.assertRegex(self.call("zsh", "-f", "-c", ZSH, "zsh", folder, line, TERM="vt100"), shown)

    @needs("groff", "groff-base")
    def test_the_man_page_has_all_that_the_help_has(self):
        page = self.share / "man/man1/gpugraph.1"
        self.assertEqual(self.call("sh", "-c", 'groff -man -Tascii -ww -z "$0" 2>&1', page), "")
        text = " ".join(self.call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=2000n", page).split())
        for command, help_text in self.helps.items():
            with self.subTest(command):
                description = help_text.split("\n\n")[1]
                options = re.findall(r"^  (?:-\w,|   ) (--.*(?:\n {26}.*)*)", help_text, re.MULTILINE)
                self.assertEqual(len(options), len(self.options(command)))
                for part in (description, *options, help_text.split("Example:")[1]):
                    self.assertTrue(" ".join(part.split()) in text, part)


if __name__ == "__main__":
    unittest.main()
