import { Argument, type Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';

const scripts = {
  bash: `_tm() { mapfile -t COMPREPLY < <(tm __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null); }
complete -o default -F _tm tm`,
  zsh: `_tm() {
  local -a found=(\${(f)"$(tm __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _tm tm`,
  fish: `function __tm_complete
  set -l typed (commandline -ct)
  tm __complete -- (commandline -opc)[2..] "$typed" 2>/dev/null | string match -r '.+'; or __fish_complete_path "$typed"
end
complete -c tm -f -a '(__tm_complete)'`,
};

export function addCompletionCommands(program: Command): void {
  command(
    program,
    'completion',
    "Print your shell's Tab completion",
    'source <(tm completion bash)   # in ~/.bashrc; the same for zsh',
    'tm completion fish | source',
  )
    .addArgument(new Argument('<shell>').choices(Object.keys(scripts)))
    .action(
      run(
        async ({ output }, shell: keyof typeof scripts) =>
          void (await output.result({ script: scripts[shell] }, () => scripts[shell])),
      ),
    );

  program.command('__complete [words...]', { hidden: true }).action(
    run(async ({ output }, words: string[]) => {
      const found = await (await import('../framework/completion.js')).complete(program, words);
      await output.result(found, () => found.join('\n'));
    }),
  );
}
