from rollbook.api.decisions import given_answers
from rollbook.commands.framework.campaign_file import NoCampaign, campaign_path, new_campaign_path
from rollbook.commands.framework.options import assignments
from rollbook.domain.cast import find_subject as subject

__all__ = ["NoCampaign", "campaign_path", "given_answers", "new_campaign_path", "subject"]


def assignment(typed: str, option: str, example: str) -> tuple[str, str]:
    return assignments([typed], option, example)[0]
