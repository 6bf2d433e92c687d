// Six bugs in Python, each reported by its symptom.
// They belong to the tuning set, so a score on them is not a fair test. A model wrote them.
import { type Task, text } from "../task.ts";
import { bug } from "./bug.ts";

export const IN_PYTHON: Task[] = [
  bug({
    file: "tree.py",
    report: "The second listing of a tree also holds the files of the first.",
    code: text`
      def is_folder(node):
          return isinstance(node, dict)


      def paths(tree, prefix="", found=[]):
          """Lists the path of every file in a nested dict, in order."""
          for name in sorted(tree):
              node = tree[name]
              if is_folder(node):
                  paths(node, prefix + name + "/", found)
              else:
                  found.append(prefix + name)
          return found


      def size(tree):
          """Adds up the sizes of the files."""
          return sum(size(node) if is_folder(node) else node for node in tree.values())
    `,
    test: text`
      assert paths({"a": 1}) == ["a"]
      assert paths({"b": 2}) == ["b"], paths({"b": 2})
    `,
    hidden: text`
      assert paths({"d": {"e": {"f": 1}, "g": 2}, "h": 3}) == ["d/e/f", "d/g", "h"]
      assert paths({}) == []
    `,
    fix: ["found=[]):", "found=None):\n    found = [] if found is None else found"],
  }),
  bug({
    file: "slots.py",
    report: "A short meeting inside a long one makes the rest of the long one show as free.",
    code: text`
      def merge(meetings):
          """Joins (start, end) pairs that overlap or touch."""
          merged = []
          for start, end in sorted(meetings):
              if merged and start <= merged[-1][1]:
                  merged[-1] = (merged[-1][0], end)
              else:
                  merged.append((start, end))
          return merged


      def free(meetings, opens, closes):
          """Gives the gaps between the meetings of a day."""
          gaps = []
          now = opens
          for start, end in merge(meetings):
              if start > now:
                  gaps.append((now, start))
              now = end
          if now < closes:
              gaps.append((now, closes))
          return gaps
    `,
    test: text`
      gaps = free([(9, 15), (10, 11)], 8, 17)
      assert gaps == [(8, 9), (15, 17)], gaps
    `,
    hidden: text`
      assert merge([(1, 9), (2, 3), (4, 5), (9, 10), (12, 13)]) == [(1, 10), (12, 13)]
      assert free([], 8, 17) == [(8, 17)]
    `,
    fix: ["[0], end)", "[0], max(end, merged[-1][1]))"],
  }),
  bug({
    file: "names.py",
    report: 'The report for "costs.csv" is saved as "cost.html".',
    code: text`
      import os


      def is_table(filename):
          return filename.endswith(".csv")


      def stem(filename):
          """Gives the name without its folder and its .csv ending."""
          return os.path.basename(filename).rstrip(".csv")


      def report_name(filename, taken=()):
          """Gives a name for the report that is not yet taken."""
          if not is_table(filename):
              raise ValueError("not a table: " + filename)
          name = stem(filename) + ".html"
          number = 1
          while name in taken:
              number += 1
              name = "%s-%d.html" % (stem(filename), number)
          return name
    `,
    test: text`
      assert report_name("data/plan.csv") == "plan.html"
      assert report_name("costs.csv") == "costs.html", report_name("costs.csv")
    `,
    hidden: text`
      assert report_name("a/v1.2.misc.csv", ["v1.2.misc.html"]) == "v1.2.misc-2.html"
      assert report_name("x.csv.csv") == "x.csv.html"
    `,
    fix: ['.rstrip(".csv")', "[:-4]"],
  }),
  bug({
    file: "billing.py",
    report: "A plan that renews in December is billed a year late, or crashes.",
    code: text`
      import calendar
      import datetime


      def add_months(day, count):
          """Gives the same day \`count\` months on, or the last day of a shorter month."""
          months = day.month + count
          year = day.year + months // 12
          month = months % 12
          last = calendar.monthrange(year, month)[1]
          return datetime.date(year, month, min(day.day, last))


      def renewals(start, count):
          """Gives the next \`count\` days on which a monthly plan is billed."""
          return [add_months(start, i + 1) for i in range(count)]
    `,
    test: text`
      from datetime import date
      assert add_months(date(2025, 1, 31), 1) == date(2025, 2, 28)
      assert add_months(date(2025, 11, 5), 1) == date(2025, 12, 5)
    `,
    hidden: text`
      assert renewals(date(2023, 10, 31), 4) == [date(2023, 11, 30), date(2023, 12, 31), date(2024, 1, 31), date(2024, 2, 29)]
      assert add_months(date(2025, 12, 1), 24) == date(2027, 12, 1)
    `,
    fix: [
      "day.month + count\n    year = day.year + months // 12\n    month = months % 12",
      "day.month - 1 + count\n    year = day.year + months // 12\n    month = months % 12 + 1",
    ],
  }),
  bug({
    file: "upload.py",
    report: "The last few records of an upload never arrive.",
    code: text`
      def batches(records, size):
          """Yields the records in lists of at most \`size\`."""
          if size < 1:
              raise ValueError("size must be at least 1")
          batch = []
          for record in records:
              batch.append(record)
              if len(batch) == size:
                  yield batch
                  batch = []


      def upload(records, send, size=100):
          """Sends the records, and gives how many were sent."""
          count = 0
          for batch in batches(records, size):
              send(batch)
              count += len(batch)
          return count
    `,
    test: text`
      sent = []
      assert upload(range(5), sent.append, 2) == 5, sent
    `,
    hidden: text`
      assert sent == [[0, 1], [2, 3], [4]]
      assert list(batches(iter(range(4)), 2)) == [[0, 1], [2, 3]]
      assert list(batches([], 3)) == []
    `,
    fix: [
      "            batch = []\n",
      "            batch = []\n    if batch:\n        yield batch\n",
    ],
  }),
  bug({
    file: "board.py",
    report: "Placing one piece on the board fills its whole column.",
    code: text`
      EMPTY = "."


      class Board:
          def __init__(self, width, height):
              self.width = width
              self.height = height
              self.cells = [[EMPTY] * width] * height

          def holds(self, x, y):
              return 0 <= x < self.width and 0 <= y < self.height

          def place(self, x, y, piece):
              if not self.holds(x, y):
                  raise IndexError("off the board")
              if self.cells[y][x] != EMPTY:
                  raise ValueError("taken")
              self.cells[y][x] = piece

          def show(self):
              return "/".join("".join(row) for row in self.cells)
    `,
    test: text`
      b = Board(3, 2)
      b.place(1, 0, "X")
      assert b.show() == ".X./...", b.show()
    `,
    hidden: text`
      b.place(1, 1, "O")
      b.place(2, 1, "X")
      assert b.show() == ".X./.OX"
    `,
    fix: ["[[EMPTY] * width] * height", "[[EMPTY] * width for _ in range(height)]"],
  }),
];
