package io.dstream.cli;

import java.util.stream.Collectors;

/** The completion script for bash and zsh. picocli's own cannot know that a step starts after each "then". */
final class Completion {
    static final String COMMAND = "completion";

    private static final String SCRIPT = """
            # Completion for dstream. Load it in bash or zsh with: source <(dstream completion)
            if [[ -n ${ZSH_VERSION-} ]]; then autoload -U +X bashcompinit && bashcompinit; fi

            _dstream() {
                local steps='%s' step= options word index
                for ((index = 1; index < COMP_CWORD; index++)); do
                    word=${COMP_WORDS[index]}
                    if [[ $word == then || $word == '[' ]]; then
                        step=
                    elif [[ -z $step && " $steps " == *" $word "* ]]; then
                        step=$word
                    fi
                done
                case $step in
            %s        *) options='%s' ;;
                esac
                word=${COMP_WORDS[COMP_CWORD]}
                if [[ $word == -* ]]; then
                    COMPREPLY=($(compgen -W "$options" -- "$word"))
                elif [[ -z $step ]]; then
                    COMPREPLY=($(compgen -W "$steps" -- "$word"))
                elif [[ $word == th* ]]; then
                    COMPREPLY=($(compgen -W then -- "$word"))
                else
                    COMPREPLY=()
                fi
            }
            complete -o default -F _dstream dstream
            """;

    private Completion() {}

    static String script() {
        String cases = CommandCatalog.names().stream()
                .map(step -> "        " + step + ") options='"
                        + String.join(" ", CommandCatalog.named(step).syntax().optionNames()) + " --help' ;;\n")
                .collect(Collectors.joining());
        return SCRIPT.formatted(
                String.join(" ", CommandCatalog.names()),
                cases,
                String.join(" ", new RunOptions().syntax.optionNames()));
    }
}
