package dev.eigendex.cli;

import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Refuses the command lines that picocli accepts, but reads otherwise than they were meant. */
final class CommandLineChecks {
  private static final Pattern LONG_OPTION = Pattern.compile("(?s)--\\p{L}.*");
  private static final Pattern ANY_OPTION = Pattern.compile("(?s)--?\\p{L}.*");

  /** Word processors turn two hyphens into a dash. */
  private static final Pattern DASHED = Pattern.compile("^[\u2010-\u2015\u2212]+-?");

  private CommandLineChecks() {}

  static void refuse(CommandLine line) {
    ParseResult before = line.getParent().getParseResult();
    ParseResult own = line.getParseResult();
    List<String> words = before.originalArgs().stream().takeWhile(w -> !w.equals("--")).toList();
    for (ParseResult result : List.of(before, own)) {
      for (ArgSpec argument : result.matchedArgs().stream().distinct().toList()) {
        refuseOptionsAsValues(line, argument, words);
      }
    }
    for (OptionSpec option : own.matchedOptions()) {
      if (before.hasMatchedOption(option.longestName())) {
        throw new ParameterException(line, option.longestName() + " is given twice");
      }
    }
  }

  private static void refuseOptionsAsValues(
      CommandLine line, ArgSpec argument, List<String> words) {
    boolean takesOne = argument.isOption() && argument.arity().max() == 1;
    for (String value : argument.originalStringValues()) {
      boolean likeOption = (takesOne ? LONG_OPTION : ANY_OPTION).matcher(value).matches();
      String retyped = DASHED.matcher(value).replaceFirst("--");
      boolean dashed =
          !retyped.equals(value)
              && line.getCommandSpec().optionsMap().containsKey(retyped.split("=", 2)[0]);
      if (dashed && words.contains(value)) {
        throw new ParameterException(line, value + " starts with a dash; type " + retyped);
      }
      // A value that is joined to its option by = is no word of its own, and is taken as it is.
      if (likeOption && words.contains(value)) {
        throw new UnmatchedArgumentException(line, List.of(value));
      }
    }
  }
}
