/** Becoming, on this device, an author who has worked on another. */
import { nothing } from 'lit';
import { UserCheck } from 'lucide';
import { claimIdentity } from '../../../storage/identity.js';
import { iconButton } from '../../../ui/kit/index.js';
import type { Person } from '../../../ui/people/people.js';
import type { Page } from '../../context.js';

async function claim(page: Page, person: Person): Promise<void> {
  const isSure = await page.confirm({
    title: `Continue as ${person.name}?`,
    message:
      `If you are ${person.name} on another device, this browser takes that name and colour in every world, and ` +
      'Undo takes back that work. What you have done here so far stays under your present name.',
    action: 'Continue',
  });
  if (isSure) await page.departure.leave({ prepare: () => claimIdentity(person) });
}

export function installClaiming(page: Page): void {
  const { doc } = page;
  const canBeMe = (author: string) => author !== doc.author && doc.log.authorIds().includes(author);
  page.personActions.add({
    order: 10,
    render: (person) =>
      canBeMe(person.author)
        ? iconButton({ label: `I am ${person.name}`, icon: UserCheck, onClick: () => claim(page, person) })
        : nothing,
  });
}
